package com.linkedin.camus.etl.kafka.partitioner;

import io.camus.etl.settings.OutputSettings;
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
            String directory =
                    conf.get(OutputSettings.SUB_DIR.key(), "").isBlank() ? "daily" : OutputSettings.SUB_DIR.from(conf);
            init(
                    TimeUnit.DAYS.toMillis(1),
                    literal(directory) + "/YYYY/MM/dd",
                    Locale.US,
                    OutputSettings.TIME_ZONE.from(conf));
        }
    }
}
