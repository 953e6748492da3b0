package com.linkedin.camus.etl.kafka;

import io.camus.core.launch.IsolatedTool;
import java.io.IOException;
import java.util.Properties;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.conf.Configured;
import org.apache.hadoop.util.Tool;
import org.apache.log4j.Logger;

/** The load job, for {@code hadoop jar} and for schedulers that build it from properties and call {@link #run()}. */
public class CamusJob extends Configured implements Tool {
    private static final String TOOL = "io.camus.etl.cli.LoadTool";

    private final IsolatedTool tool = new IsolatedTool(CamusJob.class, TOOL);
    private final Properties properties;
    private final Logger log;

    public CamusJob() {
        this(new Properties());
    }

    public CamusJob(Properties properties) {
        this(properties, Logger.getLogger(CamusJob.class));
    }

    /** As {@link #CamusJob(Properties)}. The log is told how {@link #run()} ended. */
    public CamusJob(Properties properties, Logger log) {
        this.properties = properties;
        this.log = log;
    }

    public static void main(String[] args) throws IOException {
        System.exit(IsolatedTool.runAsMain(CamusJob.class, TOOL, args));
    }

    /** Runs the command that the arguments give, and returns its exit code. Errors go to standard error. */
    @Override
    public int run(String[] args) throws Exception {
        return tool.run(getConf() == null ? new Configuration() : getConf(), properties, args);
    }

    /**
     * Does one load with the constructor's properties.
     *
     * @throws IOException if the exit code is 1 (failed) or 2 (bad configuration)
     */
    public void run() throws Exception {
        int code = run(new String[0]);
        String outcome = "Camus ended with exit code " + code + ".";
        if (code == IsolatedTool.FAILED) {
            throw new IOException(outcome + " Standard error says what failed. Nothing is lost: run it again.");
        } else if (code == IsolatedTool.USAGE) {
            throw new IOException(outcome + " Standard error says what to correct. Nothing was touched.");
        } else if (code == 0) {
            log.info(outcome);
        } else {
            log.warn(outcome + " Standard error says why.");
        }
    }

    /** Stops the run, from another thread. What it has not committed is read again by the next run. */
    public void cancel() throws Exception {
        tool.cancel();
    }
}
