package io.camus.example.plugins;

import com.linkedin.camus.etl.IEtlKey;
import com.linkedin.camus.etl.Partitioner;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.util.Objects;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.mapreduce.JobContext;

/** Puts requests under {@code <topic>/date=2015-08-13/status=404}, by their day in UTC and the status that the decoder put. */
public final class StatusPartitioner extends Partitioner {
    private static final Text STATUS = new Text("status");

    @Override
    public String encodePartition(JobContext context, IEtlKey key) {
        LocalDate day = LocalDate.ofInstant(Instant.ofEpochMilli(key.getTime()), ZoneOffset.UTC);
        return day + "_" + Objects.toString(key.getPartitionMap().get(STATUS), "unknown");
    }

    @Override
    public String generatePartitionedPath(JobContext context, String topic, String bucket) {
        String[] dayAndStatus = bucket.split("_", 2);
        return topic + "/date=" + dayAndStatus[0] + "/status=" + dayAndStatus[1];
    }

    @Override
    public String generateFileName(
            JobContext context, String topic, String broker, int partition, int count, long offset, String bucket) {
        // The partition and the offset tell this file from every other in its directory.
        return topic + "." + partition + "." + offset;
    }

    @Override
    public String getWorkingFileName(JobContext context, String topic, String broker, int partition, String bucket) {
        return "data." + bucket;
    }
}
