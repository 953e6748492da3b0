package com.linkedin.camus.etl.kafka.partitioner;

import com.linkedin.camus.coders.Partitioner;
import com.linkedin.camus.etl.IEtlKey;
import com.linkedin.camus.etl.kafka.common.DateUtils;
import io.camus.core.CamusException;
import io.camus.core.layout.DataFileName;
import io.camus.core.layout.Layout;
import io.camus.core.layout.PartitionKey;
import io.camus.core.layout.TimeLayout;
import io.camus.formats.time.TimeBuckets;
import java.util.Locale;
import org.apache.hadoop.mapreduce.JobContext;
import org.joda.time.DateTimeZone;
import org.jspecify.annotations.Nullable;

/** Puts records into buckets of event time, under Camus's file names. A subclass calls {@link #init} in {@code setConf}. */
public abstract class BaseTimeBasedPartitioner extends Partitioner {
    private @Nullable TimeBuckets buckets;
    private @Nullable Layout directories;

    /**
     * Sets the buckets and their directories.
     *
     * @param pattern a Joda pattern for the path below the topic's directory, such as {@code 'daily'/YYYY/MM/dd}
     */
    protected void init(long widthMillis, String pattern, Locale locale, DateTimeZone zone) {
        buckets = new TimeBuckets(widthMillis, zone);
        directories =
                new TimeLayout(DateUtils.getDateTimeFormatter(pattern, zone).withLocale(locale));
    }

    @Override
    public String encodePartition(JobContext context, IEtlKey key) {
        return initialised(buckets).nameOf(key.getTime());
    }

    @Override
    public String generatePartitionedPath(JobContext context, String topic, String encodedPartition) {
        return topic + "/" + initialised(directories).path(PartitionKey.at(Long.parseLong(encodedPartition)));
    }

    @Override
    public String generateFileName(
            JobContext context,
            String topic,
            String brokerId,
            int partitionId,
            int count,
            long offset,
            String encodedPartition) {
        return new DataFileName(topic, partitionId, count, offset).format(brokerId, encodedPartition);
    }

    private <T> T initialised(@Nullable T part) {
        if (part == null) {
            throw CamusException.usage(
                    getClass().getName() + " is not set up: its setConf must call init, or its superclass's setConf.");
        }
        return part;
    }
}
