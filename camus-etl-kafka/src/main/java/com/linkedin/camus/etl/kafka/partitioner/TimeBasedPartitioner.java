package com.linkedin.camus.etl.kafka.partitioner;

import io.camus.core.layout.LayoutSettings;
import io.camus.etl.settings.OutputSettings;
import java.util.concurrent.TimeUnit;
import org.apache.hadoop.conf.Configuration;
import org.jspecify.annotations.Nullable;

/** Takes both the width of a bucket and the pattern of its directory from the settings. */
public class TimeBasedPartitioner extends BaseTimeBasedPartitioner {
    @Override
    public void setConf(@Nullable Configuration conf) {
        super.setConf(conf);
        if (conf != null) {
            init(
                    TimeUnit.MINUTES.toMillis(OutputSettings.PARTITION_MINUTES.from(conf)),
                    LayoutSettings.DIRECTORY_PATTERN.from(conf),
                    LayoutSettings.DIRECTORY_LOCALE.from(conf),
                    LayoutSettings.TIME_ZONE.from(conf));
        }
    }
}
