package com.linkedin.camus.sweeper;

import io.camus.core.launch.EntryPoint;
import io.camus.core.launch.IsolatedTool;
import java.io.IOException;
import java.util.Properties;
import org.apache.log4j.Logger;

/** Deletes source files that have passed their retention. */
public class CamusCleaner extends EntryPoint {
    private static final String[] COMMAND = {"clean"};

    public CamusCleaner() {
        this(new Properties());
    }

    public CamusCleaner(Properties properties) {
        super(CamusCleaner.class, CamusSweeper.TOOL, properties, Logger.getLogger(CamusCleaner.class));
    }

    public static void main(String[] args) throws IOException {
        System.exit(IsolatedTool.runAsMain(CamusCleaner.class, CamusSweeper.TOOL, after(args, COMMAND)));
    }

    @Override
    public int run(String[] args) throws Exception {
        return super.run(after(args, COMMAND));
    }
}
