package io.camus.etl.observe.audit;

import static io.camus.etl.Servers.KAFKA;
import static io.camus.etl.TestJob.TEN_O_CLOCK;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.linkedin.camus.coders.CamusWrapper;
import com.linkedin.camus.coders.MessageDecoder;
import com.linkedin.camus.coders.MessageEncoder;
import com.linkedin.camus.coders.MessageEncoderException;
import com.linkedin.camus.etl.kafka.coders.KafkaAvroMessageDecoder;
import com.linkedin.camus.etl.kafka.coders.KafkaAvroMessageEncoder;
import com.linkedin.camus.etl.kafka.common.AbstractMonitoringEvent;
import com.linkedin.camus.etl.kafka.common.AvroRecordWriterProvider;
import com.linkedin.camus.etl.kafka.common.EtlCounts;
import com.linkedin.camus.etl.kafka.common.Source;
import com.linkedin.camus.schemaregistry.FileSchemaRegistry;
import io.camus.core.store.local.LocalStorage;
import io.camus.etl.Mutations;
import io.camus.etl.TestJob;
import io.camus.etl.job.JobDirectories;
import io.camus.etl.kafka.KafkaClients;
import io.camus.etl.settings.RegistrySettings;
import io.camus.testkit.Output;
import io.camus.testkit.fault.FaultyStorage;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.apache.avro.SchemaBuilder;
import org.apache.avro.generic.GenericRecord;
import org.apache.avro.generic.GenericRecordBuilder;
import org.apache.hadoop.conf.Configuration;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.serialization.ByteArrayDeserializer;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class AuditTest {
    private static final ObjectMapper JSON = new ObjectMapper();
    private static final long TEN = TEN_O_CLOCK.toEpochMilli();

    private TestJob job;
    private String topic;
    private String audit;

    @BeforeEach
    void newJob(@TempDir Path root) {
        job = new TestJob(root);
        topic = job.topic("a", 2);
        // The whitelist's pattern matches it.
        audit = job.topic("audit", 1);
        job.set("etl.run.tracking.post", true).set("camus.audit.topic", audit);
    }

    @Test
    void eachCountIsPostedOnceAndKeptAsAFile() throws IOException {
        Path kept = job.root().resolve("counts");
        job.set("etl.keep.count.files", true).set("etl.counts.path", kept);
        job.produce(topic, 0, 12);
        job.produce(topic, 1, 3);

        job.run().expect(0);
        job.run().expect(0);

        List<ConsumerRecord<byte[], byte[]>> posted = posted();
        assertThat(counts()).containsExactly(13L, 2L);
        assertThat(ids()).doesNotHaveDuplicates();
        assertThat(posted.get(0).key()).isNull();
        assertThat(JSON.readTree(posted.get(0).value())).isEqualTo(JSON.readTree("""
                        {"id": "%s", "timestamp": %d, "tier": "camus", "eventType": "%s", "server": "unknown_server",
                         "service": "unknown_service", "beginTimestamp": %d, "endTimestamp": %d, "count": 13}
                        """.formatted(
                        ids().get(0), job.lastCommit().time(), topic, TEN, TEN + 600_000)));
        assertThat(job.lastCommit().topics()).containsOnlyKeys(topic);
        assertThat(files(kept)).hasSize(1);
        assertThat(JSON.readTree(files(kept).get(0).toFile())).isEqualTo(JSON.readTree("""
                        [{"topic": "%s", "granularity": 600000, "startTime": %2$d, "endTime": %2$d, "errorCount": 0,
                          "firstTimestamp": %3$d, "lastTimestamp": %5$d, "counts": {
                          "{unknown_server,unknown_service,%3$d}":
                            {"count": 13, "start": %3$d, "server": "unknown_server", "service": "unknown_service"},
                          "{unknown_server,unknown_service,%4$d}":
                            {"count": 2, "start": %4$d, "server": "unknown_server", "service": "unknown_service"}}}]
                        """.formatted(
                        topic, job.lastCommit().time(), TEN, TEN + 600_000, TEN + 660_000)));
    }

    @Test
    void aReloadThatMovesRecordsPostsANegativeCountForTheirOldBucket() throws IOException {
        Path kept = job.root().resolve("counts");
        job.set("etl.keep.count.files", true)
                .set("etl.counts.path", kept)
                .set("camus.message.timestamp.field", "wrong");
        job.produce(topic, 0, Collections.nCopies(3, "{\"wrong\":%d,\"right\":%d}".formatted(TEN, TEN + 3_600_000)));
        job.run().expect(0);

        job.set("camus.message.timestamp.field", "right");
        job.run("reload", "--topic", topic, "--from", "2026-03-10T10:00:00Z", "--to", "2026-03-10T11:00:00Z", "--yes")
                .expect(0);

        assertThat(counts()).containsExactly(3L, -3L, 3L);
        assertThat(field("beginTimestamp")).containsExactly(TEN, TEN, TEN + 3_600_000);
        assertThat(ids()).doesNotHaveDuplicates();
        assertThat(files(kept)).anySatisfy(file -> assertThat(file).content().contains("\"count\":-3"));
    }

    @Test
    void anOutageLongerThanTheRetainedCommitsLosesNoCount() throws IOException {
        String refusing = job.name("refusing");
        // A compacted topic takes no message without a key.
        KAFKA.createTopic(refusing, 1, Map.of("cleanup.policy", "compact"));
        job.set("camus.ledger.retained.commits", 1)
                .set("kafka.whitelist.topics", topic)
                .set("camus.audit.topic", refusing);
        for (int run = 1; run <= 3; run++) {
            job.produce(topic, 0, run);
            assertThat(job.run().expect(0).err()).contains("The audit counts of " + run + " commit", "did not take");
        }
        job.assertExactlyOnce();
        assertThat(job.ledger().resolve("000000000002.commit.json.gz")).doesNotExist();

        job.set("camus.audit.topic", job.name("absent")).set("kafka.timeout.value", 2000);
        List<String> warnings = new ArrayList<>();
        new AuditPoster(new LocalStorage(), JobDirectories.of(conf()), conf(), warnings::add)
                .postThrough(3, () -> false);
        assertThat(warnings).singleElement().asString().contains("of 3 commits", "Create it");

        job.set("camus.audit.topic", audit).set("kafka.timeout.value", 30_000);
        assertThat(job.run().expect(0).err()).doesNotContain("audit counts");

        assertThat(counts()).containsExactly(1L, 2L, 3L);
        assertThat(ids()).doesNotHaveDuplicates();
        assertThat(outbox()).isEmptyDirectory();
    }

    @Test
    void aCrashBetweenPostingAndRecordingRepeatsTheSameMessages() throws IOException {
        job.produce(topic, 0, 12);
        job.set("camus.message.encoder.class", BrokenEncoder.class.getName());
        assertThat(job.run().expect(0).err()).contains("not yet posted", "the registry is down");
        job.settings.remove("camus.message.encoder.class");
        FaultyStorage dying = new FaultyStorage(new LocalStorage(), point -> {
            if (point.operation() == FaultyStorage.Operation.DELETE) {
                throw new FaultyStorage.Killed();
            }
        });

        assertThatThrownBy(() -> new AuditPoster(dying, JobDirectories.of(conf()), conf(), warning -> {})
                        .postThrough(1, () -> false))
                .isInstanceOf(FaultyStorage.Killed.class);
        job.run().expect(0);

        assertThat(counts()).containsExactly(10L, 2L, 10L, 2L);
        assertThat(ids().subList(2, 4)).isEqualTo(ids().subList(0, 2)).doesNotHaveDuplicates();
        assertThat(texts().subList(2, 4)).isEqualTo(texts().subList(0, 2));
    }

    @Test
    void aRunThatDiesAfterItsCommitLeavesTheCountsToTheNext() throws IOException {
        job.set("camus.ledger.retained.commits", 1).produce(topic, 0, 4);
        Files.createDirectories(job.ledger());
        Files.createFile(outbox());
        job.run().expect(1);
        assertThat(job.lastCommit().number()).isEqualTo(1);
        Files.delete(outbox());

        job.set("kafka.monitor.time.granularity", 60).produce(topic, 0, 5);
        job.run().expect(0);

        assertThat(counts()).containsExactly(4L, 5L);
        assertThat(field("endTimestamp")).containsExactly(TEN + 600_000, TEN + 3_600_000);
        job.assertExactlyOnce();
    }

    @Test
    void replayedRecordsAreCountedAndADamagedFileHoldsUpNoOther() throws IOException {
        job.send(topic, 0, "web,shop".getBytes(UTF_8), ("w".repeat(1_040_000) + ",shop").getBytes(UTF_8));
        job.run().expect(3);
        assertThat(posted()).isEmpty();
        job.set("camus.message.decoder.class", OriginDecoder.class.getName());
        job.run("replay", "run").expect(0);
        Files.writeString(outbox().resolve("000000000001.json.gz"), "damaged");

        assertThat(job.run().expect(0).err()).contains("000000000001.json.gz can't be read");

        assertThat(counts()).containsExactly(1L, 1L);
        assertThat(texts().get(1)).contains('"' + "w".repeat(1000) + '"');
    }

    @Test
    void theAuditTopicIsLoadedOnlyByNameAndNeverFeedsItself() throws IOException {
        job.set("kafka.whitelist.topics", topic + "," + audit).produce(topic, 0, 2);
        job.run().expect(0);
        job.run().expect(0);
        long settled = job.lastCommit().number();

        job.run().expect(0);

        assertThat(job.lastCommit().number()).isEqualTo(settled);
        assertThat(job.lines(audit)).hasSize(1).isEqualTo(texts());
        assertThat(job.set("kafka.whitelist.topics", job.name(".*"))
                        .run()
                        .expect(0)
                        .err())
                .contains(audit + " is no longer loaded");
    }

    @Test
    void theUsersClassesMakeTheMessages() {
        String anonymous = job.topic("b", 1);
        for (String name : List.of(topic, anonymous)) {
            job.send(name, 0, "web-1,shop".getBytes(UTF_8), "web-2,shop".getBytes(UTF_8));
        }

        job.set("camus.message.decoder.class", OriginDecoder.class.getName())
                .set("monitoring.event.class", LineEvent.class.getName())
                .set("camus.message.encoder.class", LineEncoder.class.getName())
                .set("etl.counts.class", LoudCounts.class.getName())
                .set("etl.audit.ignore.service.topic.list", anonymous)
                .set("kafka.monitor.tier", "hdfs")
                .run()
                .expect(0);

        String line = audit + ": %s {%s," + TEN + "} %d 600000 hdfs!";
        assertThat(texts())
                .containsExactly(
                        line.formatted(topic, "web-1,shop", 1),
                        line.formatted(topic, "web-2,shop", 1),
                        line.formatted(anonymous, "server,service", 2));
        assertThat(ids()).doesNotHaveDuplicates();
    }

    @Test
    void theDefaultMessageCanBeAvroAndIsLoadedLikeAnyOther() throws IOException {
        job.produce(topic, 0, 3);
        job.set("camus.message.encoder.class", KafkaAvroMessageEncoder.class.getName())
                .set("kafka.message.coder.schema.registry.class", FileSchemaRegistry.class.getName())
                .set(RegistrySettings.DIRECTORY.key(), job.root().resolve("schemas"))
                .set("kafka.whitelist.topics", topic + "," + audit)
                .set("camus.message.decoder.class." + audit, KafkaAvroMessageDecoder.class.getName())
                .set("etl.record.writer.provider.class." + audit, AvroRecordWriterProvider.class.getName());
        Files.createDirectories(job.root().resolve("schemas"));

        assertThat(job.run().expect(0).err()).doesNotContain("not yet posted");
        job.run().expect(0);

        assertThat(Output.avroRecords(job.directory(audit)))
                .extracting(record -> record.get("id") + " " + record.get("count"))
                .containsExactly(ids().get(0) + " 3");
    }

    @Test
    void aCommitThatStaysUnpublishedIsPostedOnce() throws IOException {
        job.produce(topic, 0, 1);
        job.run().expect(0);
        Path hour = job.directory(topic).resolve(job.files(topic).get(0)).getParent();
        Path aside = Files.move(hour, job.root().resolve("aside"));
        Files.createFile(hour);
        job.produce(topic, 0, 2);

        job.run().expect(1);
        job.run().expect(1);
        assertThat(job.lastCommit().number()).isEqualTo(2);
        Files.delete(hour);
        Files.move(aside, hour);
        job.run().expect(0);

        assertThat(counts()).containsExactly(1L, 2L);
        job.assertExactlyOnce();
    }

    @Test
    void settingsThatCannotWorkAreRefusedOnlyIfCountsArePosted() {
        job.set("monitoring.event.class", "absent.Event")
                .set("camus.message.encoder.class", "java.lang.String")
                .set("etl.keep.count.files", true)
                .produce(topic, 0, 1);

        assertThat(job.run().expect(2).err())
                .contains("absent.Event: there is no such class", "String is not a", "etl.counts.path is not set");
        job.set("etl.run.tracking.post", false).run().expect(0);

        assertThat(posted()).isEmpty();
        assertThat(outbox()).doesNotExist();
    }

    @Test
    void offsetsAreMirroredToAGroupUnlessOthersAreInIt() throws Exception {
        String group = job.name("group");
        job.set("camus.consumer.group.id", group).set("etl.run.tracking.post", false);
        job.set("kafka.whitelist.topics", topic).produce(topic, 0, 3);
        job.run().expect(0);
        assertThat(offsets(group)).isEqualTo(Map.of(0, 3L, 1, 0L));

        try (KafkaConsumer<byte[], byte[]> member = new KafkaConsumer<>(
                Map.of("bootstrap.servers", KAFKA.brokers(), "group.id", group, "enable.auto.commit", false),
                new ByteArrayDeserializer(),
                new ByteArrayDeserializer())) {
            member.subscribe(List.of(topic));
            for (int polls = 0; polls < 600 && member.assignment().isEmpty(); polls++) {
                member.poll(Duration.ofMillis(50));
            }
            job.produce(topic, 1, 2);
            assertThat(job.run().expect(0).err()).contains("other consumers are in that group");
            assertThat(offsets(group)).isEqualTo(Map.of(0, 3L, 1, 0L));
        }
        job.run().expect(0);

        assertThat(offsets(group)).isEqualTo(Map.of(0, 3L, 1, 2L));
        job.assertExactlyOnce();
    }

    @Test
    void aVersionOneOutboxFileStillOpens() throws IOException {
        AuditOutbox.Batch batch =
                AuditOutbox.FORMAT.decode(Mutations.sample("audit.json.gz"), new org.apache.hadoop.fs.Path("/file"));

        assertThat(batch.run()).isEqualTo("run7");
        assertThat(batch.counts().get(0).count()).isEqualTo(9);
    }

    static final class OriginDecoder extends MessageDecoder<byte[], String> {
        @Override
        public CamusWrapper<String> decode(byte[] payload) {
            String[] origin = new String(payload, UTF_8).split(",", -1);
            return new CamusWrapper<>("record", TEN, origin[0], origin[1]);
        }
    }

    static final class LineEvent extends AbstractMonitoringEvent {
        LineEvent(Configuration conf) {
            super(conf);
        }

        @Override
        public GenericRecord createMonitoringEventRecord(Source source, String topic, long granularity, String tier) {
            return new GenericRecordBuilder(SchemaBuilder.record("Line")
                            .fields()
                            .requiredString("text")
                            .endRecord())
                    .set("text", "%s %s %d %d %s".formatted(topic, source, source.getCount(), granularity, tier))
                    .build();
        }
    }

    static final class LineEncoder extends MessageEncoder<GenericRecord, byte[]> {
        @Override
        public byte[] toBytes(GenericRecord record) {
            return (topicName + ": " + record.get("text")).getBytes(UTF_8);
        }
    }

    static final class BrokenEncoder extends MessageEncoder<GenericRecord, byte[]> {
        @Override
        public byte[] toBytes(GenericRecord record) {
            throw new MessageEncoderException("the registry is down");
        }
    }

    static final class LoudCounts extends EtlCounts {
        LoudCounts(EtlCounts other) {
            super(other);
        }

        @Override
        public void postTrackingCountToKafka(Configuration conf, String tier, String brokerList) {
            super.postTrackingCountToKafka(conf, tier + "!", brokerList);
        }
    }

    private Configuration conf() {
        Configuration conf = new Configuration();
        job.settings.stringPropertyNames().forEach(key -> conf.set(key, job.settings.getProperty(key)));
        return conf;
    }

    private Path outbox() {
        return job.ledger().resolve("audit");
    }

    private static List<Path> files(Path directory) throws IOException {
        try (Stream<Path> files = Files.list(directory)) {
            return files.toList();
        }
    }

    private List<ConsumerRecord<byte[], byte[]>> posted() {
        TopicPartition partition = new TopicPartition(audit, 0);
        List<ConsumerRecord<byte[], byte[]>> records = new ArrayList<>();
        KafkaConsumer<byte[], byte[]> consumer = KafkaClients.consumer(conf());
        try {
            consumer.assign(List.of(partition));
            consumer.seek(partition, 0);
            long end = consumer.endOffsets(List.of(partition)).getOrDefault(partition, 0L);
            while (consumer.position(partition) < end) {
                consumer.poll(Duration.ofMillis(50)).forEach(records::add);
            }
        } finally {
            KafkaClients.close(consumer);
        }
        return records;
    }

    private List<String> texts() {
        return posted().stream()
                .map(record -> new String(record.value(), UTF_8))
                .toList();
    }

    private List<String> ids() {
        return posted().stream()
                .map(record ->
                        new String(record.headers().lastHeader("camus.audit.id").value(), UTF_8))
                .toList();
    }

    private List<Long> counts() throws IOException {
        return field("count");
    }

    private List<Long> field(String name) throws IOException {
        List<Long> values = new ArrayList<>();
        for (String text : texts()) {
            JsonNode message = JSON.readTree(text);
            values.add(message.required(name).longValue());
        }
        return values;
    }

    private static Map<Integer, Long> offsets(String group) throws Exception {
        Map<Integer, Long> offsets = new TreeMap<>();
        KAFKA.admin()
                .listConsumerGroupOffsets(group)
                .partitionsToOffsetAndMetadata()
                .get()
                .forEach((partition, offset) -> offsets.put(partition.partition(), offset.offset()));
        return offsets;
    }
}
