package com.linkedin.camus.etl.kafka.reporter;

import java.io.IOException;
import java.util.Map;
import org.apache.hadoop.mapreduce.Job;
import org.apache.log4j.Logger;

/** Is told of each run after its commit. A failure here is a warning, and changes nothing. */
public abstract class BaseReporter {
    public static final Logger log = Logger.getLogger(BaseReporter.class);

    /**
     * Reports one run.
     *
     * @param job the finished job; if there was nothing to read, one with no tasks and with counters at zero
     * @param timingMap the milliseconds of {@code pre-setup}, {@code getSplits}, {@code hadoop}, {@code commit} and {@code total}
     */
    public abstract void report(Job job, Map<String, Long> timingMap) throws IOException;
}
