package io.camus.core.mapreduce;

import io.camus.core.security.JobSecrets;
import java.time.Duration;
import java.util.concurrent.locks.LockSupport;
import org.apache.hadoop.mapred.JobConf;
import org.apache.hadoop.mapreduce.OutputCommitter;
import org.apache.hadoop.mapreduce.TaskAttemptContext;
import org.apache.hadoop.mapreduce.lib.output.NullOutputFormat;

/**
 * Hadoop's local runner starts a job's thread first, and hands it the credentials afterwards. That thread asks for the
 * committer before it makes any task, so it is held up here until they have come.
 */
public final class AwaitCredentials<K, V> extends NullOutputFormat<K, V> {
    private static final Duration PATIENCE = Duration.ofSeconds(30);

    @Override
    public OutputCommitter getOutputCommitter(TaskAttemptContext context) {
        long start = System.nanoTime();
        while (!JobSecrets.haveArrived((JobConf) context.getConfiguration())
                && System.nanoTime() - start < PATIENCE.toNanos()) {
            LockSupport.parkNanos(1_000_000);
        }
        return super.getOutputCommitter(context);
    }
}
