package com.linkedin.camus.etl.kafka.partitioner;

import static org.assertj.core.api.Assertions.assertThat;

import com.linkedin.camus.etl.IEtlKey;
import com.linkedin.camus.etl.Partitioner;
import com.linkedin.camus.etl.kafka.common.DateUtils;
import com.linkedin.camus.etl.kafka.mapred.EtlMultiOutputFormat;
import java.lang.reflect.Proxy;
import java.time.Instant;
import java.util.Locale;
import org.apache.hadoop.conf.Configuration;
import org.joda.time.DateTime;
import org.joda.time.DateTimeZone;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class DefaultPartitionerTest {
    private static final Instant EXAMPLE = Instant.parse("2015-08-13T10:47:00Z");

    private static Partitioner configured(Partitioner partitioner, String zone, int minutes) {
        Configuration conf = new Configuration(false);
        conf.set(EtlMultiOutputFormat.ETL_DEFAULT_TIMEZONE, zone);
        conf.setInt("etl.output.file.time.partition.mins", minutes);
        partitioner.setConf(null);
        partitioner.setConf(conf);
        return partitioner;
    }

    private static String bucket(Partitioner partitioner, Instant time) {
        Class<?>[] types = {IEtlKey.class};
        IEtlKey onlyATime = (IEtlKey) Proxy.newProxyInstance(
                IEtlKey.class.getClassLoader(), types, (key, method, args) -> time.toEpochMilli());
        return partitioner.encodePartition(null, onlyATime);
    }

    private static String directory(Partitioner partitioner, Instant time) {
        return partitioner.generatePartitionedPath(null, "t", bucket(partitioner, time));
    }

    @Test
    void namesFilesAsCamusDoes() {
        Partitioner partitioner = configured(new DefaultPartitioner(), "", 60);
        String bucket = bucket(partitioner, EXAMPLE);

        assertThat(partitioner.generatePartitionedPath(null, "page_views", bucket))
                .isEqualTo("page_views/hourly/2015/08/13/03");
        assertThat(partitioner.generateFileName(null, "page_views", "2", 0, 130, 250, bucket))
                .isEqualTo("page_views.2.0.130.250.1439460000000");
        assertThat(partitioner.getWorkingFileName(null, "page.views", "2", 0, bucket))
                .isEqualTo("data.page_views.2.0.1439460000000");
        assertThat(bucket(partitioner, EXAMPLE.plusSeconds(60))).isSameAs(bucket);
    }

    @ParameterizedTest
    @CsvSource(textBlock = """
            America/Los_Angeles, 60, 2015-03-08T09:59:59Z, 2015/03/08/01, 2015-03-08T09:00:00Z
            America/Los_Angeles, 60, 2015-03-08T10:00:00Z, 2015/03/08/03, 2015-03-08T10:00:00Z
            America/Los_Angeles, 60, 2015-11-01T08:30:00Z, 2015/11/01/01, 2015-11-01T08:00:00Z
            America/Los_Angeles, 60, 2015-11-01T09:30:00Z, 2015/11/01/01, 2015-11-01T08:00:00Z
            America/Sao_Paulo, 1440, 2015-10-18T12:00:00Z, 2015/10/18/01, 2015-10-18T03:00:00Z
            Asia/Kolkata, 60, 2015-08-13T10:47:00Z, 2015/08/13/16, 2015-08-13T10:30:00Z
            UTC, 15, 2015-08-13T10:47:00Z, 2015/08/13/10, 2015-08-13T10:45:00Z
            UTC, 60, 2014-12-30T23:59:59Z, 2014/12/30/23, 2014-12-30T23:00:00Z
            Pacific/Auckland, 60, 2015-12-31T11:00:00Z, 2016/01/01/00, 2015-12-31T11:00:00Z
            """)
    void cutsBucketsByLocalClocks(String zone, int minutes, Instant time, String directory, Instant start) {
        Partitioner partitioner = configured(new DefaultPartitioner(), zone, minutes);

        assertThat(directory(partitioner, time)).isEqualTo("t/hourly/" + directory);
        assertThat(bucket(partitioner, time)).isEqualTo(Long.toString(start.toEpochMilli()));
    }

    @ParameterizedTest
    @ValueSource(
            strings = {"Europe/Berlin", "Australia/Lord_Howe", "America/St_Johns", "Pacific/Chatham", "Asia/Kathmandu"})
    void everyTimeOfAYearLandsInItsLocalHour(String zone) {
        Partitioner partitioner = configured(new DefaultPartitioner(), zone, 60);

        for (int step = 0; step < 366 * 24 * 5; step++) {
            Instant time = EXAMPLE.plusSeconds(step * 720L);
            String hour = new DateTime(time.toEpochMilli(), DateTimeZone.forID(zone)).toString("yyyy/MM/dd/HH");
            assertThat(directory(partitioner, time)).as("%s", time).isEqualTo("t/hourly/" + hour);
        }
    }

    @Test
    void aSubclassMayReplaceTheFormatter() {
        Partitioner partitioner = new DefaultPartitioner() {
            @Override
            public void setConf(Configuration conf) {
                super.setConf(conf);
                outputDateFormatter = DateUtils.getDateTimeFormatter("HHmm", DateTimeZone.forID("Asia/Kolkata"));
            }
        };

        assertThat(directory(configured(partitioner, "UTC", 60), EXAMPLE)).isEqualTo("t/hourly/1600");
    }

    @Test
    void aTimeBasedSubclassChoosesWidthAndPattern() {
        Partitioner partitioner = new BaseTimeBasedPartitioner() {
            @Override
            public void setConf(Configuration conf) {
                init(900_000, "'dt='YYYYMMdd/HHmm", Locale.US, DateTimeZone.UTC);
            }
        };

        assertThat(directory(configured(partitioner, "UTC", 60), EXAMPLE)).isEqualTo("t/dt=20150813/1045");
    }
}
