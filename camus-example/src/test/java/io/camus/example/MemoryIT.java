package io.camus.example;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.linkedin.camus.etl.kafka.common.AvroRecordWriterProvider;
import com.linkedin.camus.etl.kafka.common.ParquetRecordWriterProvider;
import io.camus.core.json.Json;
import io.camus.example.fixture.BuildOutput;
import io.camus.example.fixture.ChildProcess;
import io.camus.example.fixture.NumberedTopic;
import io.camus.example.fixture.SharedServers;
import io.camus.testkit.EmbeddedKafka;
import io.camus.testkit.EmbeddedRegistry;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Future;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.apache.avro.Schema;
import org.apache.avro.SchemaBuilder;
import org.apache.avro.generic.GenericData;
import org.apache.avro.generic.GenericRecord;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.clients.producer.RecordMetadata;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInfo;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.api.io.TempDir;

/** Data of awkward shapes, in a heap of 512 MB or less. */
@ExtendWith(SharedServers.class)
class MemoryIT {
    private static final Instant START = Instant.parse("2026-03-10T00:00:00Z");

    @TempDir
    Path directory;

    private EmbeddedKafka kafka;
    private EmbeddedRegistry registry;
    private String topic;
    private String heap = "512m";

    @BeforeEach
    void newTopic(EmbeddedKafka sharedKafka, EmbeddedRegistry sharedRegistry, TestInfo test) {
        kafka = sharedKafka;
        registry = sharedRegistry;
        topic = test.getTestMethod().orElseThrow().getName();
        kafka.createTopic(topic, 2);
    }

    private void produce(int count, IntFunction<GenericRecord> records) {
        try (KafkaProducer<byte[], byte[]> producer = kafka.producer(Map.of(
                "compression.type", "zstd", "batch.size", 1 << 19, "linger.ms", 200, "max.request.size", 4 << 20))) {
            for (int i = 0; i < count; i++) {
                Future<RecordMetadata> unused = producer.send(
                        new ProducerRecord<>(topic, i % 2, null, registry.encode(topic, records.apply(i))));
            }
        }
    }

    private ChildProcess.Result camus(String name, String... options) throws Exception {
        Path settings = NumberedTopic.settings(
                directory,
                kafka,
                registry,
                directory,
                "etl.record.writer.provider.class=" + ParquetRecordWriterProvider.class.getName()
                        + "\nkafka.whitelist.topics=" + topic + ".*");
        ProcessBuilder command =
                ChildProcess.command(directory, BuildOutput.STANDALONE.resolve("bin/camus"), name, "-P", settings);
        command.command().addAll(List.of(options));
        command.environment().put("CAMUS_OPTS", "-Xmx" + heap + " -XX:ActiveProcessorCount=2");
        return ChildProcess.run(command);
    }

    private JsonNode load() throws Exception {
        return Json.PLAIN
                .readTree(camus("run", "--json").assertCode(0).out())
                .get("topics")
                .get(0);
    }

    private static GenericData.Record event(Schema schema, int hour) {
        GenericData.Record event = new GenericData.Record(schema);
        event.put("timestamp", START.plus(Duration.ofHours(hour)).toEpochMilli());
        return event;
    }

    private static Schema withTexts(String name, int count) {
        SchemaBuilder.FieldAssembler<Schema> fields =
                SchemaBuilder.record(name).fields().requiredLong("timestamp");
        IntStream.range(0, count).forEach(i -> fields.optionalString("text" + i));
        return fields.endRecord();
    }

    @Test
    void batchesThatUnpackToAGigabyte() throws Exception {
        Schema schema = withTexts("Large", 1);
        String filler = "x".repeat(1 << 20);
        produce(1000, i -> {
            GenericData.Record event = event(schema, 0);
            event.put("text0", i + filler);
            return event;
        });

        assertThat(Json.PLAIN.readTree(camus("status", "--json").out()).toString())
                .contains(topic);
        assertThat(load().get("records").asInt()).isEqualTo(1000);
        camus("verify", "--deep").assertCode(0);
    }

    @Test
    void twoThousandColumnsInManyHours() throws Exception {
        Schema schema = withTexts("Wide", 2000);
        produce(2000, i -> {
            GenericData.Record event = event(schema, i / 2 % 12);
            IntStream.range(0, 2000).forEach(column -> event.put("text" + column, "v" + i * column));
            return event;
        });

        JsonNode loaded = load();

        assertThat(List.of(loaded.get("records").asInt(), loaded.get("files").asInt()))
                .containsExactly(2000, 2 * 12);
        camus("verify", "--deep").assertCode(0);
    }

    @Test
    void hundredsOfSchemasInTurn() throws Exception {
        List<Schema> schemas =
                IntStream.range(0, 300).mapToObj(i -> withTexts("Kind" + i, 20)).toList();
        produce(6000, i -> event(schemas.get(i / 2 % 300), 0));

        JsonNode loaded = load();

        assertThat(List.of(loaded.get("records").asInt(), loaded.get("files").asInt()))
                .containsExactly(6000, 2 * 300);
    }

    @Test
    void hundredsOfWideSchemasInTurnBesideAHealthyTopic() throws Exception {
        String healthy = topic + "-healthy";
        kafka.createTopic(healthy, 1);
        // Half the heap takes half as long to fill.
        heap = "256m";
        int versions = 200;
        int columns = 1000;
        String wide = withTexts("Wide", columns).toString();
        List<Integer> ids = IntStream.range(0, versions)
                .mapToObj(i ->
                        registry.register(topic + "-value", "AVRO", wide.replace("\"text0\"", "\"added" + i + "\"")))
                .toList();
        try (KafkaProducer<byte[], byte[]> producer = kafka.producer(Map.of())) {
            for (int i = 0; i < 3 * versions; i++) {
                // Zeros are a time in 1970, and a null in each column.
                byte[] payload = ByteBuffer.allocate(6 + columns)
                        .putInt(1, ids.get(i % versions))
                        .array();
                Future<RecordMetadata> unused = producer.send(new ProducerRecord<>(topic, 0, null, payload));
            }
            producer.send(new ProducerRecord<>(healthy, registry.encode(healthy, event(withTexts("Small", 1), 0))))
                    .get();
        }

        JsonNode report = Json.PLAIN.readTree(
                camus("run", "--json", "-Detl.record.writer.provider.class=" + AvroRecordWriterProvider.class.getName())
                        .assertCode(0)
                        .out());

        assertThat(report.get("topics")
                        .valueStream()
                        .map(loaded -> List.of(
                                loaded.get("records").asInt(),
                                loaded.get("files").asInt())))
                .containsExactlyInAnyOrder(List.of(3 * versions, versions), List.of(1, 1));
        camus("verify", "--deep").assertCode(0);
    }
}
