package com.linkedin.camus.etl.kafka.partitioner;

import io.camus.core.layout.LayoutSettings;
import java.util.Locale;
import java.util.concurrent.TimeUnit;
import org.apache.hadoop.conf.Configuration;
import org.jspecify.annotations.Nullable;

/** Puts each hour into one bucket, under {@code <topic>/hourly/YYYY/MM/dd/HH}. */
public class HourlyPartitioner extends BaseTimeBasedPartitioner {
    @Override
    public void setConf(@Nullable Configuration conf) {
        super.setConf(conf);
        if (conf != null) {
            init(
                    TimeUnit.HOURS.toMillis(1),
                    LayoutSettings.hourlyPattern(conf),
                    Locale.US,
                    LayoutSettings.TIME_ZONE.from(conf));
        }
    }
}
