package com.linkedin.camus.etl.kafka.mapred;

import com.linkedin.camus.etl.IEtlKey;
import io.camus.etl.settings.OutputSettings;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.mapreduce.JobContext;
import org.apache.hadoop.mapreduce.lib.output.FileOutputFormat;

/** The output settings, and the inherited {@code getUniqueFile}, under the names that plugins know them by. */
public abstract class EtlMultiOutputFormat extends FileOutputFormat<IEtlKey, Object> {
    // Literals, since plugins may use them where Java wants a constant.
    public static final String ETL_DESTINATION_PATH = "etl.destination.path";
    public static final String ETL_DEFAULT_TIMEZONE = "etl.default.timezone";

    public static Path getDestinationPath(JobContext job) {
        return OutputSettings.DESTINATION.from(job.getConfiguration());
    }

    public static Path getDestPathTopicSubDir(JobContext job) {
        return new Path(OutputSettings.SUB_DIR.from(job.getConfiguration()));
    }

    public static int getEtlOutputFileTimePartitionMins(JobContext job) {
        return OutputSettings.PARTITION_MINUTES.from(job.getConfiguration());
    }

    public static String getDefaultTimeZone(JobContext job) {
        return OutputSettings.TIME_ZONE.from(job.getConfiguration()).getID();
    }

    public static String getEtlOutputCodec(JobContext job) {
        return OutputSettings.CODEC.from(job.getConfiguration()).toString();
    }

    public static int getEtlDeflateLevel(JobContext job) {
        return OutputSettings.DEFLATE_LEVEL.from(job.getConfiguration());
    }

    public static int getEtlAvroWriterSyncInterval(JobContext job) {
        return OutputSettings.SYNC_INTERVAL.from(job.getConfiguration());
    }
}
