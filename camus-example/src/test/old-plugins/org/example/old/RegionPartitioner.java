package org.example.old;

import com.linkedin.camus.etl.IEtlKey;
import com.linkedin.camus.etl.Partitioner;
import com.linkedin.camus.etl.kafka.common.DateUtils;
import com.linkedin.camus.etl.kafka.mapred.EtlMultiOutputFormat;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.mapreduce.JobContext;
import org.joda.time.DateTime;
import org.joda.time.DateTimeZone;
import org.joda.time.format.DateTimeFormatter;

/** Sets itself up in {@code setConf}, and reads what the decoder put. */
public class RegionPartitioner extends Partitioner {
    private DateTimeFormatter directories;

    @Override
    public void setConf(Configuration conf) {
        if (conf != null) {
            DateTimeZone zone = DateTimeZone.forID(conf.get(EtlMultiOutputFormat.ETL_DEFAULT_TIMEZONE));
            directories = DateUtils.getDateTimeFormatter("YYYY-MM-dd/HHmm", zone);
        }
        super.setConf(conf);
    }

    @Override
    public String encodePartition(JobContext context, IEtlKey key) {
        long width = EtlMultiOutputFormat.getEtlOutputFileTimePartitionMins(context) * 60000L;
        return key.getPartitionMap().get(new Text("region")) + "_"
                + DateUtils.getPartition(width, key.getTime(), directories.getZone());
    }

    @Override
    public String generatePartitionedPath(JobContext context, String topic, String encoded) {
        String[] parts = encoded.split("_");
        return topic + "/" + EtlMultiOutputFormat.getDestPathTopicSubDir(context) + "/" + parts[0] + "/"
                + new DateTime(Long.valueOf(parts[1])).toString(directories);
    }

    @Override
    public String generateFileName(
            JobContext context, String topic, String broker, int partition, int count, long offset, String encoded) {
        return "part-" + partition + "-" + count + "-" + offset;
    }

    @Override
    public String getWorkingFileName(JobContext context, String topic, String broker, int partition, String encoded) {
        return "data." + topic + "." + broker + "." + partition + "." + encoded;
    }
}
