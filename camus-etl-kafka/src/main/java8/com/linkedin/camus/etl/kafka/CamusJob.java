package com.linkedin.camus.etl.kafka;

import io.camus.core.launch.EntryPoint;
import io.camus.core.launch.IsolatedTool;
import java.io.IOException;
import java.util.Properties;
import org.apache.log4j.Logger;

/** The load job, and the commands that check and repair it. */
public class CamusJob extends EntryPoint {
    private static final String TOOL = "io.camus.etl.cli.LoadTool";

    public CamusJob() {
        this(new Properties());
    }

    public CamusJob(Properties properties) {
        this(properties, Logger.getLogger(CamusJob.class));
    }

    public CamusJob(Properties properties, Logger log) {
        super(CamusJob.class, TOOL, properties, log);
    }

    public static void main(String[] args) throws IOException {
        System.exit(IsolatedTool.runAsMain(CamusJob.class, TOOL, args));
    }
}
