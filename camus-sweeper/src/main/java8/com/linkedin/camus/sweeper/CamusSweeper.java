package com.linkedin.camus.sweeper;

import io.camus.core.launch.EntryPoint;
import io.camus.core.launch.IsolatedTool;
import java.io.IOException;
import java.util.Properties;
import org.apache.log4j.Logger;

/** Sweeps hourly files into daily ones. */
public class CamusSweeper extends EntryPoint {
    static final String TOOL = "io.camus.sweep.cli.SweepTool";

    public CamusSweeper() {
        this(new Properties());
    }

    public CamusSweeper(Properties properties) {
        super(CamusSweeper.class, TOOL, properties, Logger.getLogger(CamusSweeper.class));
    }

    public static void main(String[] args) throws IOException {
        System.exit(IsolatedTool.runAsMain(CamusSweeper.class, TOOL, args));
    }
}
