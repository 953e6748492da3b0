package io.camus.etl;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.linkedin.camus.etl.kafka.coders.JsonStringMessageDecoder;
import com.linkedin.camus.etl.kafka.common.StringRecordWriterProvider;
import io.camus.testkit.EmbeddedRegistry;
import java.nio.ByteBuffer;
import java.util.Collections;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.avro.Schema;
import org.apache.avro.SchemaBuilder;
import org.apache.avro.generic.GenericRecordBuilder;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** What a run says of records that it loads, but perhaps not as the user meant. */
class DecoderRemarksTest {
    private static final Schema NUMBERED =
            SchemaBuilder.record("R").fields().requiredLong("timestamp").endRecord();

    @AutoClose
    private final EmbeddedRegistry registry = EmbeddedRegistry.start();

    private final TestJob job;
    private final String topic;

    DecoderRemarksTest(@TempDir java.nio.file.Path root) {
        job = new TestJob(root);
        topic = job.topic("t", 1);
    }

    private byte[] avro(Schema schema, long timestamp) {
        return registry.encode(
                topic,
                new GenericRecordBuilder(schema).set("timestamp", timestamp).build());
    }

    @ParameterizedTest
    @CsvSource({
        "20260310, yyyyMMdd",
        "2026031010, yyyyMMddHH",
        "202603101047, yyyyMMddHHmm",
        "20260310104700, yyyyMMddHHmmss",
        "20260310104700123, yyyyMMddHHmmssSSS"
    })
    void aNumberThatSpellsADateIsQuarantinedWithItsFormatAndReplayedByIt(long number, String format) throws Exception {
        String json = job.topic("json", 1);
        job.useAvro(registry)
                .set("camus.message.decoder.class." + json, JsonStringMessageDecoder.class.getName())
                .set("etl.record.writer.provider.class." + json, StringRecordWriterProvider.class.getName());
        job.send(topic, 0, avro(NUMBERED, number));
        job.send(
                json,
                0,
                ("{\"timestamp\":" + number + "}").getBytes(UTF_8),
                ("{\"timestamp\":\"" + number + "\"}").getBytes(UTF_8));

        TestJob.Result run = job.run("run").expect(3);

        assertThat(run.err().lines().filter(line -> line.startsWith("Quarantined")))
                .hasSize(3)
                .allMatch(line -> line.endsWith("camus.message.timestamp.format=" + format));
        job.set("camus.message.timestamp.format", format).run("replay", "run").expect(0);
        assertThat(job.directory(topic).resolve("hourly/2026/03/10")).isNotEmptyDirectory();
    }

    @Test
    void anEpochThatSpellsADateIsKeptIfItsUnitIsSetOrKafkaAgrees() throws Exception {
        job.send(List.of(new ProducerRecord<byte[], byte[]>(
                topic, 0, 1_000L, null, "{\"timestamp\":20260310}".getBytes(UTF_8))));
        job.set("camus.message.timestamp.format", "unix_seconds").run("run").expect(0);

        String near = job.topic("near", 1);
        job.send(List.of(new ProducerRecord<byte[], byte[]>(near, 0, 1_000L, null, avro(NUMBERED, 20260310))));
        job.settings.remove("camus.message.timestamp.format");
        job.useAvro(registry).run("run").expect(0);

        assertThat(job.directory(near).resolve("hourly/1970/01/01/05")).isNotEmptyDirectory();
    }

    @Test
    void aTimeFieldThatNoRecordHasIsAWarningThatNamesTheNearest() throws Exception {
        String lacking = job.event(TestJob.TEN_O_CLOCK);
        job.set("camus.message.timestamp.field", "time_stamp").produce(topic, 0, List.of(lacking));

        assertThat(job.run("run").expect(0).err())
                .contains(
                        "warning: Topic " + topic + ": no record of this run has a time in time_stamp",
                        "the nearest field is 'timestamp'");

        job.produce(
                topic,
                0,
                Stream.concat(Collections.nCopies(300, lacking).stream(), Stream.of("{\"time_stamp\":1773136800}"))
                        .toList());
        assertThat(job.run("run").expect(0).err()).doesNotContain("has a time in");
    }

    @Test
    void soIsOneForWhichAnAvroRecordFallsBackToAnother() throws Exception {
        job.useAvro(registry)
                .set("camus.message.timestamp.field", "tiemstamp")
                .send(topic, 0, avro(NUMBERED, TestJob.TEN_O_CLOCK.toEpochMilli()));

        assertThat(job.run("run", "--json").expect(0).json().get("warnings").toString())
                .contains("tiemstamp", "the nearest field is 'timestamp'");
    }

    @Test
    void aRecordWhereTheTimeIsLookedForIsAWarningUntilItsPartIsNamed() throws Exception {
        Schema parts =
                SchemaBuilder.record("Parts").fields().requiredLong("seconds").endRecord();
        Schema event = SchemaBuilder.record("Event")
                .fields()
                .name("timestamp")
                .type(parts)
                .noDefault()
                .endRecord();
        byte[] payload = registry.encode(
                topic,
                new GenericRecordBuilder(event)
                        .set(
                                "timestamp",
                                new GenericRecordBuilder(parts)
                                        .set("seconds", TestJob.TEN_O_CLOCK.getEpochSecond())
                                        .build())
                        .build());
        job.useAvro(registry).send(topic, 0, payload);

        assertThat(job.run("run").expect(0).err())
                .contains("warning: Topic " + topic + ": Kafka's timestamp placed 1 record");

        job.set("camus.message.timestamp.field", "timestamp.seconds").send(topic, 0, payload);
        assertThat(job.run("run").expect(0).err()).doesNotContain("Kafka's timestamp");
    }

    @Test
    void encryptedFieldsAreAWarning() throws Exception {
        byte[] payload = avro(NUMBERED, TestJob.TEN_O_CLOCK.toEpochMilli());
        job.useAvro(registry).send(topic, 0, payload);
        assertThat(job.run("run").expect(0).err()).doesNotContain("encrypt");

        ByteBuffer.wrap(payload).putInt(1, registry.registerWithRule(topic + "-value", NUMBERED, "ENCRYPT"));
        job.send(topic, 0, payload);
        assertThat(job.run("run").expect(0).err())
                .contains("warning: Topic " + topic + ": the registry's rules encrypt fields of 1 record");
    }

    @Test
    void recordsThatKeepTheirOwnSchemaAreCounted() throws Exception {
        Schema wider = SchemaBuilder.record("R")
                .fields()
                .requiredLong("timestamp")
                .optionalInt("gone")
                .endRecord();
        Schema renamed =
                SchemaBuilder.record("Other").fields().requiredLong("timestamp").endRecord();
        long time = TestJob.TEN_O_CLOCK.toEpochMilli();
        job.useAvro(registry)
                .set("camus.message.schema.latest", true)
                .send(topic, 0, avro(wider, time), avro(renamed, time), avro(NUMBERED, time));

        assertThat(job.run("run").expect(0).err()).contains(topic + ": kept the written schema of 2 records");
    }

    @Test
    void interleavedSchemasGiveOneFileEach() throws Exception {
        List<Schema> schemas = IntStream.range(0, 200)
                .mapToObj(i -> SchemaBuilder.record("R" + i)
                        .fields()
                        .requiredLong("timestamp")
                        .endRecord())
                .toList();
        job.useAvro(registry)
                .send(
                        topic,
                        0,
                        IntStream.range(0, 2000)
                                .mapToObj(i -> avro(schemas.get(i % 200), TestJob.TEN_O_CLOCK.toEpochMilli() + i))
                                .toArray(byte[][]::new));

        JsonNode summary =
                job.run("run", "--json").expect(0).json().get("topics").get(0);

        assertThat(List.of(summary.get("records").asInt(), summary.get("files").asInt()))
                .containsExactly(2000, 200);
    }
}
