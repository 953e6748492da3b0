package io.camus.etl.builtins;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.linkedin.camus.etl.IEtlKey;
import com.linkedin.camus.etl.kafka.common.EtlRequest;
import com.linkedin.camus.etl.kafka.common.StringRecordWriterProvider;
import com.linkedin.camus.etl.kafka.mapred.EtlSplit;
import com.linkedin.camus.etl.kafka.reporter.BaseReporter;
import com.linkedin.camus.workallocater.CamusRequest;
import com.linkedin.camus.workallocater.TopicGroupingAllocator;
import io.camus.etl.TestJob;
import io.camus.testkit.Output;
import java.io.IOException;
import java.net.DatagramPacket;
import java.net.DatagramSocket;
import java.net.InetAddress;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.io.LongWritable;
import org.apache.hadoop.io.SequenceFile;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.mapreduce.Job;
import org.apache.hadoop.mapreduce.JobContext;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class BuiltInsTest {
    private static final String KAFKA = "com.linkedin.camus.etl.kafka.";
    private static final long TIME = TestJob.TEN_O_CLOCK.toEpochMilli();

    @TempDir
    Path root;

    private TestJob job;
    private String topic;

    @BeforeEach
    void setUp() {
        job = new TestJob(root).set("etl.ignore.schema.errors", true);
        topic = job.topic("events", 2);
    }

    private ProducerRecord<byte[], byte[]> record(String key, byte[] payload) {
        return new ProducerRecord<>(topic, 0, TIME, key == null ? null : key.getBytes(UTF_8), payload);
    }

    @Test
    void plainTextIsPlacedByItsKafkaTimestamp() throws IOException {
        job.send(List.of(record(null, "grüß".getBytes(UTF_8)), record(null, new byte[] {-1})));
        job.set("camus.message.decoder.class", KAFKA + "coders.StringMessageDecoder")
                .run("run")
                .expect(0);
        assertThat(job.lines(topic)).containsExactly("grüß");
        assertThat(job.files(topic)).singleElement().asString().startsWith("hourly/2026/03/10/10/");
        assertThat(job.quarantined(topic)).hasSize(1);
    }

    @Test
    void wrappedJsonIsCompactAndKeepsItsValues() throws IOException {
        byte[] timed = ("{ \"a\": \"b \\\" \\\\\", \"n\": 1.10,\n\"timestamp\": " + (TIME + 5) + "}").getBytes(UTF_8);
        byte[] empty = "{}".getBytes(UTF_8);
        job.send(List.of(record("{\"timestamp\": \"x\"}", timed), record(null, empty), record("plain", empty)));
        job.set("camus.message.decoder.class", KAFKA + "coders.JsonWrappedStringMessageDecoder")
                .run("run")
                .expect(0);
        String start = "{\"topic\":\"" + topic + "\",\"partition\":0,\"offset\":";
        assertThat(job.lines(topic))
                .map(line -> line.replaceFirst("\"checksum\":\\d+,", ""))
                .containsExactly(
                        start
                                + "0,\"payload\":{\"a\":\"b \\\" \\\\\",\"n\":1.10,\"timestamp\":%d},\"key\":{\"timestamp\":\"x\"},\"timestamp\":%d}"
                                        .formatted(TIME + 5, TIME + 5),
                        start + "1,\"payload\":{},\"key\":null,\"timestamp\":" + TIME + "}");
        assertThat(job.quarantined(topic)).hasSize(1);
    }

    @ParameterizedTest
    @CsvSource({"false,NONE", "true,BLOCK"})
    void sequenceFilesMapEventTimeToTextAndAreVerified(boolean compress, SequenceFile.CompressionType type)
            throws IOException {
        List<String> events = job.produce(topic, 0, 2);
        job.set("etl.record.writer.provider.class", KAFKA + "common.SequenceFileRecordWriterProvider")
                .set("mapred.output.compress", compress)
                .set("mapred.output.compression.type", "BLOCK");
        job.run("run").expect(0);
        var file = Output.files(job.directory(topic)).get(0);
        Map<Long, String> found = new HashMap<>();
        try (var reader = new SequenceFile.Reader(new Configuration(), SequenceFile.Reader.file(file))) {
            assertThat(reader.getCompressionType()).isEqualTo(type);
            LongWritable time = new LongWritable();
            for (Text text = new Text(); reader.next(time, text); ) {
                found.put(time.get(), text.toString());
            }
        }
        assertThat(found).isEqualTo(Map.of(TIME, events.get(0), TIME + 60_000, events.get(1)));
        job.run("verify", "--deep").expect(0);
        Files.write(Path.of(file.toUri()), new byte[(int) Files.size(Path.of(file.toUri()))]);
        assertThat(job.run("verify", "--deep").status()).isNotZero();
    }

    public static class OldWriter extends StringRecordWriterProvider {}

    public static class OldPartitioner extends com.linkedin.camus.coders.Partitioner {
        @Override
        public String encodePartition(JobContext context, IEtlKey key) {
            return "all";
        }

        @Override
        public String generatePartitionedPath(JobContext context, String name, String bucket) {
            return name + "/" + bucket;
        }

        @Override
        public String generateFileName(
                JobContext context, String name, String broker, int partition, int count, long offset, String bucket) {
            return "to-" + offset;
        }

        @Override
        public String getWorkingFileName(JobContext context, String name, String broker, int partition, String bucket) {
            return "data";
        }
    }

    @Test
    void aWriterWithoutArgumentsAndTheOldPartitionerBaseWork() throws IOException {
        job.produce(topic, 0, 2);
        job.set("etl.record.writer.provider.class", OldWriter.class.getName())
                .set("etl.partitioner.class", OldPartitioner.class.getName())
                .set("mapred.output.compress", true)
                .set("etl.output.codec", "gzip")
                .run("run")
                .expect(0);
        assertThat(job.files(topic)).containsExactly("all/to-2.gz");
        job.assertExactlyOnce();
    }

    @ParameterizedTest
    @CsvSource(textBlock = """
        coders.DefaultPartitioner, America/Los_Angeles, 2015-08-13T10:47:00Z, hourly/2015/08/13/03, 2015-08-13T10:00:00Z
        partitioner.HourlyPartitioner, Asia/Kolkata, 2015-08-13T10:47:00Z, hourly/2015/08/13/16, 2015-08-13T10:30:00Z
        partitioner.HourlyPartitioner, Europe/Berlin, 2015-03-29T01:10:00Z, hourly/2015/03/29/03, 2015-03-29T01:00:00Z
        partitioner.HourlyPartitioner, Europe/Berlin, 2015-10-25T00:10:00Z, hourly/2015/10/25/02, 2015-10-25T01:00:00Z
        partitioner.HourlyPartitioner, Europe/Berlin, 2015-10-25T01:10:00Z, hourly/2015/10/25/02, 2015-10-25T01:00:00Z
        partitioner.DailyPartitioner, America/Los_Angeles, 2015-03-09T06:59:00Z, daily/2015/03/08, 2015-03-08T08:00:00Z
        partitioner.DailyPartitioner, America/Los_Angeles, 2015-11-02T07:59:00Z, daily/2015/11/01, 2015-11-01T07:00:00Z
        partitioner.DailyPartitioner, America/Sao_Paulo, 2015-10-18T12:00:00Z, daily/2015/10/18, 2015-10-18T03:00:00Z
        partitioner.DailyPartitioner, UTC, 2014-12-30T12:00:00Z, daily/2014/12/30, 2014-12-30T00:00:00Z
        partitioner.DailyPartitioner, Asia/Kolkata, 2015-12-31T18:30:00Z, daily/2016/01/01, 2015-12-31T18:30:00Z
        partitioner.TimeBasedPartitioner, UTC, 2014-12-29T10:47:00Z, dt=2014/Dezember/29/1045, 2014-12-29T10:45:00Z
        """)
    void partitionersCutByLocalClocks(String name, String zone, Instant time, String directory, Instant bucket)
            throws IOException {
        job.produce(topic, 0, List.of(job.event(time)));
        if (name.contains("TimeBased")) {
            job.set("etl.output.file.time.partition.mins", 15)
                    .set("etl.destination.path.topic.sub.dirformat", "'dt='YYYY/MMMM/dd/HHmm")
                    .set("etl.destination.path.topic.sub.dirformat.locale." + topic, "de_CH");
        }
        job.set("etl.partitioner.class", KAFKA + name)
                .set("etl.default.timezone", zone)
                .run("run")
                .expect(0);
        assertThat(job.files(topic))
                .singleElement()
                .asString()
                .startsWith(directory + "/" + topic + ".")
                .endsWith(".0.1.1." + bucket.toEpochMilli());
    }

    @ParameterizedTest
    @CsvSource({"'',hourly/YYYY", "'',YYYY/HH:mm", "'',../YYYY", ".locale,english", ".locale,en US"})
    void aBadPatternOrLocaleIsABadSetting(String suffix, String value) {
        String key = "etl.destination.path.topic.sub.dirformat" + suffix;
        assertThat(job.set(key, value).run("run").expect(2).err()).contains(key + "=" + value);
    }

    @Test
    void topicGroupingKeepsItsNamesWithOneFilePerRange() throws IOException {
        job.produce(topic, 0, 3);
        job.produce(topic, 1, 3);
        job.set("etl.partitioner.class", KAFKA + "partitioner.TopicGroupingPartitioner")
                .set("camus.work.allocator.class", "com.linkedin.camus.workallocater.TopicGroupingAllocator")
                .run("run")
                .expect(0);
        assertThat(job.files(topic))
                .hasSize(2)
                .allMatch(file ->
                        file.matches("hourly/2026/03/10/10/" + topic + "\\.\\d{10}\\.0\\.3\\.0\\." + TIME + ".*"));
        job.assertExactlyOnce();
    }

    @Test
    void theGroupingAllocatorKeepsATopicsSmallRangesTogether() throws IOException {
        List<CamusRequest> requests = new ArrayList<>();
        for (String name : List.of("large", "a", "b", "a", "b", "a")) {
            CamusRequest request = new EtlRequest(name, requests.size());
            request.setOffset(0);
            request.setLatestOffset(name.equals("large") ? 1000 : 1);
            request.setAvgMsgSize(100);
            requests.add(request);
        }
        assertThat(new TopicGroupingAllocator().allocateWork(requests, Job.getInstance(withTasks(6))))
                .map(split -> ((EtlSplit) split)
                        .getRequests().stream().map(CamusRequest::getTopic).collect(Collectors.joining()))
                .containsExactlyInAnyOrder("large", "aaa", "bb");
    }

    private static Configuration withTasks(int tasks) {
        Configuration conf = new Configuration();
        conf.setInt("mapred.map.tasks", tasks);
        return conf;
    }

    @Test
    void statsdGetsGaugesOnlyWhenEnabledAndZeroWhenIdle() throws IOException {
        try (DatagramSocket statsd = new DatagramSocket(0, InetAddress.getLoopbackAddress())) {
            statsd.setSoTimeout(30_000);
            job.set("etl.reporter.class", KAFKA + "reporter.StatsdReporter")
                    .set("statsd.host", statsd.getLocalAddress().getHostAddress())
                    .set("statsd.port", statsd.getLocalPort());
            job.produce(topic, 0, 1);
            job.run("run").expect(0);
            job.produce(topic, 0, 3);
            job.set("statsd.enabled", true).run("run").expect(0);
            assertThat(nextEventCount(statsd)).isEqualTo("Camus.total.event-count:3|g");
            job.run("run").expect(0);
            assertThat(nextEventCount(statsd)).isEqualTo("Camus.total.event-count:0|g");
        }
    }

    private static String nextEventCount(DatagramSocket statsd) throws IOException {
        while (true) {
            DatagramPacket packet = new DatagramPacket(new byte[1024], 1024);
            statsd.receive(packet);
            String gauge = new String(packet.getData(), 0, packet.getLength(), UTF_8);
            if (gauge.contains("event-count")) {
                return gauge;
            }
        }
    }

    public static class FailingReporter extends BaseReporter {
        @Override
        public void report(Job finished, Map<String, Long> timings) throws IOException {
            throw new IOException("given " + timings.keySet());
        }
    }

    @Test
    void aFailingReporterIsAWarningAndTheDefaultOneIsQuiet() throws IOException {
        job.produce(topic, 0, 1);
        assertThat(job.run("run").expect(0).err()).doesNotContain("reporter");
        job.produce(topic, 0, 1);
        assertThat(job.set("etl.reporter.class", FailingReporter.class.getName())
                        .run("run")
                        .expect(0)
                        .err())
                .contains("warning: The reporter failed", "given [pre-setup, getSplits, hadoop, commit, total]");
        job.assertExactlyOnce();
    }
}
