package org.example.old;

import com.linkedin.camus.coders.Partitioner;
import com.linkedin.camus.etl.IEtlKey;
import com.linkedin.camus.etl.kafka.common.DateUtils;
import org.apache.hadoop.mapreduce.JobContext;

/** Extends the base class where it lay until October 2014. */
public class EarlyPartitioner extends Partitioner {
    @Override
    public String encodePartition(JobContext context, IEtlKey key) {
        return Long.toString(DateUtils.getPartition(3600000L, key.getTime()));
    }

    @Override
    public String generatePartitionedPath(JobContext context, String topic, String encoded) {
        return topic + "/" + DateUtils.getDateTimeFormatter("YYYYMMdd").print(Long.parseLong(encoded));
    }

    @Override
    public String generateFileName(
            JobContext context, String topic, String broker, int partition, int count, long offset, String encoded) {
        return "early-" + partition + "-" + offset;
    }

    @Override
    public String getWorkingFileName(JobContext context, String topic, String broker, int partition, String encoded) {
        return "data." + topic + "." + broker + "." + partition + "." + encoded;
    }
}
