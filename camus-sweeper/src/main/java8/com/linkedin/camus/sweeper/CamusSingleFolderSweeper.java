package com.linkedin.camus.sweeper;

import io.camus.core.launch.EntryPoint;
import io.camus.core.launch.IsolatedTool;
import java.io.IOException;
import java.util.Properties;
import org.apache.log4j.Logger;

/** Sweeps one folder at a time. */
public class CamusSingleFolderSweeper extends EntryPoint {
    private static final String[] COMMAND = {
        "sweep", "-Dcamus.sweeper.planner.class=com.linkedin.camus.sweeper.CamusSingleFolderSweeperPlanner"
    };

    public CamusSingleFolderSweeper() {
        this(new Properties());
    }

    public CamusSingleFolderSweeper(Properties properties) {
        super(
                CamusSingleFolderSweeper.class,
                CamusSweeper.TOOL,
                properties,
                Logger.getLogger(CamusSingleFolderSweeper.class));
    }

    public static void main(String[] args) throws IOException {
        System.exit(IsolatedTool.runAsMain(CamusSingleFolderSweeper.class, CamusSweeper.TOOL, after(args, COMMAND)));
    }

    @Override
    public int run(String[] args) throws Exception {
        return super.run(after(args, COMMAND));
    }
}
