package com.linkedin.camus.etl.kafka.mapred;

import com.linkedin.camus.etl.IEtlKey;
import com.linkedin.camus.etl.Partitioner;
import com.linkedin.camus.etl.kafka.common.DateUtils;
import com.linkedin.camus.etl.kafka.common.EtlKey;
import io.camus.core.layout.LayoutSettings;
import io.camus.core.mapreduce.Plugins;
import io.camus.etl.settings.AuditSettings;
import io.camus.etl.settings.JobSettings;
import io.camus.etl.settings.LoadCatalog;
import io.camus.etl.settings.OutputSettings;
import io.camus.etl.settings.ReportSettings;
import java.io.IOException;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.mapreduce.JobContext;
import org.apache.hadoop.mapreduce.lib.output.FileOutputFormat;
import org.joda.time.format.DateTimeFormatter;

/** The output settings, and the inherited {@code getUniqueFile}, under the names that plugins know them by. */
public abstract class EtlMultiOutputFormat extends FileOutputFormat<IEtlKey, Object> {
    // Literals, since plugins may use them where Java wants a constant.
    public static final String ETL_DESTINATION_PATH = "etl.destination.path";
    public static final String ETL_DEFAULT_TIMEZONE = "etl.default.timezone";

    public static final DateTimeFormatter FILE_DATE_FORMATTER = DateUtils.getDateTimeFormatter("YYYYMMddHH");

    public static Path getDestinationPath(JobContext job) {
        return OutputSettings.DESTINATION.from(job.getConfiguration());
    }

    public static Path getDestPathTopicSubDir(JobContext job) {
        return new Path(LayoutSettings.SUB_DIR.from(job.getConfiguration()));
    }

    public static int getEtlOutputFileTimePartitionMins(JobContext job) {
        return OutputSettings.PARTITION_MINUTES.from(job.getConfiguration());
    }

    public static String getDefaultTimeZone(JobContext job) {
        return LayoutSettings.TIME_ZONE.from(job.getConfiguration()).getID();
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

    public static int getMonitorTimeGranularityMins(JobContext job) {
        return Math.toIntExact(
                ReportSettings.AUDIT_BUCKET.from(job.getConfiguration()).toMinutes());
    }

    public static long getMonitorTimeGranularityMs(JobContext job) {
        return ReportSettings.AUDIT_BUCKET.from(job.getConfiguration()).toMillis();
    }

    public static boolean isRunMoveData(JobContext job) {
        return JobSettings.MOVE_DATA.from(job.getConfiguration());
    }

    public static boolean isRunTrackingPost(JobContext job) {
        return AuditSettings.POST.from(job.getConfiguration());
    }

    /** A new partitioner of the class that the context's settings name, set up with them. */
    public static Partitioner getDefaultPartitioner(JobContext job) {
        return partitioner(job.getConfiguration());
    }

    /** A new partitioner of a topic's class, set up with that topic's settings. */
    public static Partitioner getPartitioner(JobContext job, String topic) throws IOException {
        return partitioner(LoadCatalog.CATALOG.forTopic(job.getConfiguration(), topic));
    }

    /** The name that the topic's partitioner gives a record's file while it is being written. */
    public static String getWorkingFileName(JobContext job, EtlKey key) throws IOException {
        Partitioner partitioner = getPartitioner(job, key.getTopic());
        return partitioner.getWorkingFileName(
                job, key.getTopic(), key.getLeaderId(), key.getPartition(), partitioner.encodePartition(job, key));
    }

    private static Partitioner partitioner(Configuration conf) {
        Partitioner partitioner = Plugins.create(Plugins.load(
                LayoutSettings.PARTITIONER.key(), LayoutSettings.partitioner(conf), Partitioner.class, conf));
        partitioner.setConf(conf);
        return partitioner;
    }
}
