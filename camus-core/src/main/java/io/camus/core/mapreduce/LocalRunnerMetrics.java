package io.camus.core.mapreduce;

import java.lang.management.ManagementFactory;
import javax.management.MalformedObjectNameException;
import javax.management.ObjectName;
import org.apache.hadoop.metrics2.lib.DefaultMetricsSystem;

/** Hadoop's local runner registers a metrics source under a random name for each job, and never removes it. */
public final class LocalRunnerMetrics {
    private LocalRunnerMetrics() {}

    /** Removes them all. A job that is still running does not need its own to be registered. */
    public static void release() {
        try {
            ManagementFactory.getPlatformMBeanServer()
                    .queryNames(new ObjectName("Hadoop:name=LocalJobRunnerMetrics-*,*"), null)
                    .forEach(bean -> DefaultMetricsSystem.instance().unregisterSource(bean.getKeyProperty("name")));
        } catch (MalformedObjectNameException e) {
            throw new IllegalStateException(e);
        }
    }
}
