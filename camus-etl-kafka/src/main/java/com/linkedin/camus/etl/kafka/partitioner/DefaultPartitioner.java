package com.linkedin.camus.etl.kafka.partitioner;

import com.linkedin.camus.etl.IEtlKey;
import com.linkedin.camus.etl.kafka.common.DateUtils;
import io.camus.core.layout.LayoutSettings;
import io.camus.core.layout.PartitionKey;
import io.camus.core.layout.TimeLayout;
import io.camus.etl.settings.OutputSettings;
import io.camus.formats.time.TimeBuckets;
import java.util.Locale;
import java.util.Objects;
import java.util.concurrent.TimeUnit;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.mapreduce.JobContext;
import org.joda.time.format.DateTimeFormatter;
import org.jspecify.annotations.Nullable;

/** Puts records under {@code <topic>/hourly/YYYY/MM/dd/HH}, by their event time in {@code etl.default.timezone}. */
@SuppressWarnings("NullAway.Init") // setConf sets the formatter.
public class DefaultPartitioner extends BaseTimeBasedPartitioner {
    protected static final String OUTPUT_DATE_FORMAT = "YYYY/MM/dd/HH";

    /** Names the directories. A subclass may replace it in {@code setConf}; its zone then also cuts the buckets. */
    protected DateTimeFormatter outputDateFormatter;

    private @Nullable TimeBuckets buckets;

    @Override
    public void setConf(@Nullable Configuration conf) {
        super.setConf(conf);
        if (conf != null) {
            outputDateFormatter = DateUtils.getDateTimeFormatter(
                            OUTPUT_DATE_FORMAT, LayoutSettings.TIME_ZONE.from(conf))
                    .withLocale(Locale.US);
            buckets = null;
        }
    }

    @Override
    public String encodePartition(JobContext context, IEtlKey key) {
        if (buckets == null) {
            // Not in setConf, which a subclass finishes only after this class has had its turn.
            Configuration conf = settings(context);
            long width = TimeUnit.MINUTES.toMillis(OutputSettings.PARTITION_MINUTES.from(conf));
            buckets = new TimeBuckets(
                    width,
                    Objects.requireNonNullElse(outputDateFormatter.getZone(), LayoutSettings.TIME_ZONE.from(conf)));
        }
        return buckets.nameOf(key.getTime());
    }

    @Override
    public String generatePartitionedPath(JobContext context, String topic, String encodedPartition) {
        return topic + "/" + LayoutSettings.SUB_DIR.from(settings(context)) + "/"
                + new TimeLayout(outputDateFormatter).path(PartitionKey.at(Long.parseLong(encodedPartition)));
    }

    private Configuration settings(JobContext context) {
        return getConf() == null ? context.getConfiguration() : getConf();
    }
}
