package io.camus.core.launch;

import java.io.IOException;
import java.util.Properties;
import java.util.stream.Stream;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.conf.Configured;
import org.apache.hadoop.util.Tool;
import org.apache.log4j.Logger;

/** A class for {@code hadoop jar}, and for schedulers that build it from properties and call {@link #run()}. */
public abstract class EntryPoint extends Configured implements Tool {
    private final IsolatedTool tool;
    private final Properties properties;
    private final Logger log;

    /** An entry to the tool of that name, which lies in the same jar as {@code entry}. The log is told how {@link #run()} ended. */
    protected EntryPoint(Class<?> entry, String toolName, Properties properties, Logger log) {
        this.tool = new IsolatedTool(entry, toolName);
        this.properties = properties;
        this.log = log;
    }

    /** Runs the command that the arguments give, and returns its exit code. Errors go to standard error. */
    @Override
    public int run(String[] args) throws Exception {
        return tool.run(getConf() == null ? new Configuration() : getConf(), properties, args);
    }

    /**
     * Runs once, with the constructor's properties.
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

    /** Stops the run, from another thread. What it has not committed is done by the next run. */
    public void cancel() throws Exception {
        tool.cancel();
    }

    /** The arguments, after some that the entry class stands for. */
    protected static String[] after(String[] args, String... first) {
        return Stream.concat(Stream.of(first), Stream.of(args)).toArray(String[]::new);
    }
}
