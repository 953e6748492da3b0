package com.linkedin.camus.etl.kafka.partitioner;

import io.camus.core.layout.LayoutSettings;
import java.util.Locale;
import java.util.concurrent.TimeUnit;
import org.apache.hadoop.conf.Configuration;
import org.jspecify.annotations.Nullable;

/** Puts each calendar day into one bucket, under {@code <topic>/daily/YYYY/MM/dd}. */
public class DailyPartitioner extends BaseTimeBasedPartitioner {
    @Override
    public void setConf(@Nullable Configuration conf) {
        super.setConf(conf);
        if (conf != null) {

            init(
                    TimeUnit.DAYS.toMillis(1),
                    LayoutSettings.dailyPattern(conf),
                    Locale.US,
                    LayoutSettings.TIME_ZONE.from(conf));
        }
    }
}
