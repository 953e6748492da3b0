package io.camus.etl.builtins;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.linkedin.camus.coders.CamusWrapper;
import com.linkedin.camus.coders.Message;
import com.linkedin.camus.etl.kafka.coders.KafkaAvroMessageDecoder;
import com.linkedin.camus.etl.kafka.coders.KafkaAvroMessageEncoder;
import com.linkedin.camus.etl.kafka.common.StringRecordWriterProvider;
import com.linkedin.camus.example.schemaregistry.DummySchemaRegistry;
import com.linkedin.camus.schemaregistry.AvroRestSchemaRegistry;
import com.linkedin.camus.schemaregistry.CachedSchemaRegistry;
import com.linkedin.camus.schemaregistry.FileSchemaRegistry;
import com.linkedin.camus.schemaregistry.MemorySchemaRegistry;
import com.linkedin.camus.schemaregistry.SchemaNotFoundException;
import com.linkedin.camus.schemaregistry.SchemaRegistry;
import com.linkedin.camus.schemaregistry.SchemaRegistryException;
import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import io.camus.etl.TestJob;
import io.camus.testkit.Output;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Stream;
import org.apache.avro.Schema;
import org.apache.avro.SchemaBuilder;
import org.apache.avro.generic.GenericData;
import org.apache.avro.generic.GenericRecord;
import org.apache.avro.generic.GenericRecordBuilder;
import org.apache.hadoop.conf.Configuration;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class RegistryDecodersTest {
    private static final String CODERS = "com.linkedin.camus.etl.kafka.coders.";
    private static final String REGISTRY = "kafka.message.coder.schema.registry.class";
    private static final long TIME = TestJob.TEN_O_CLOCK.toEpochMilli();
    private static final Schema OLD =
            SchemaBuilder.record("Event").fields().requiredLong("timestamp").endRecord();
    private static final Schema NEW = SchemaBuilder.record("Event")
            .fields()
            .requiredLong("timestamp")
            .name("page")
            .type()
            .stringType()
            .stringDefault("none")
            .endRecord();

    @TempDir
    Path root;

    private TestJob job;
    private String topic;

    @BeforeEach
    void setUp() {
        job = new TestJob(root)
                .set(REGISTRY, FileSchemaRegistry.class.getName())
                .set("camus.schema.registry.path", root.resolve("schemas"))
                .set("etl.ignore.schema.errors", true);
        job.settings.remove("camus.message.decoder.class");
        job.settings.remove("etl.record.writer.provider.class");
        topic = job.topic("events", 1);
    }

    private byte[] encode(Schema schema) {
        GenericRecordBuilder record = new GenericRecordBuilder(schema).set("timestamp", TIME);
        if (schema.getField("page") != null) {
            record.set("page", "home");
        }
        KafkaAvroMessageEncoder encoder = new KafkaAvroMessageEncoder();
        encoder.init(job.settings, topic);
        return encoder.toBytes(record.build());
    }

    private List<String> pages() throws IOException {
        assertThat(job.files(topic)).allMatch(file -> file.startsWith("hourly/2026/03/10/10/"));
        return Output.avroRecords(job.directory(topic)).stream()
                .map(record -> record.hasField("page") ? record.get("page").toString() : "absent")
                .toList();
    }

    @Test
    void aRegistryClassChoosesTheDecoderWhichConvertsToTheLatestSchema() throws IOException {
        job.send(topic, 0, encode(OLD), encode(NEW), new byte[] {0, 0, 0, 0, 9, 2}, new byte[] {1});
        job.run("run").expect(0);
        assertThat(pages()).containsExactly("none", "home");
        assertThat(job.files(topic)).hasSize(1);
        assertThat(job.quarantined(topic)).hasSize(2);
    }

    @Test
    void aFieldThatTheLatestSchemaLacksIsKept() throws IOException {
        job.send(topic, 0, encode(NEW), encode(OLD));
        job.run("run").expect(0);
        assertThat(pages()).containsExactlyInAnyOrder("home", "absent");
    }

    @Test
    void aMissingSchemaDirectoryHoldsTheTopic() throws IOException {
        job.send(topic, 0, encode(NEW));
        Files.move(root.resolve("schemas"), root.resolve("away"));
        assertThat(job.run("run").expect(1).err()).contains("camus.schema.registry.path");
        Files.move(root.resolve("away"), root.resolve("schemas"));
        job.run("run").expect(0);
        assertThat(pages()).containsExactly("home");
    }

    @Test
    void anAbsentRegistryClassMattersOnlyToADecoderThatAsksIt() throws IOException {
        job.set(REGISTRY, "com.example.Gone").produce(topic, 0, 2);
        assertThat(job.run("run").expect(2).err()).contains(REGISTRY + "=com.example.Gone");
        job.set("camus.message.decoder.class", CODERS + "JsonStringMessageDecoder")
                .set("etl.record.writer.provider.class", StringRecordWriterProvider.class.getName());
        job.run("run").expect(0);
        job.assertExactlyOnce();
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "com.linkedin.camus.schemaregistry.MemorySchemaRegistry",
                "com.linkedin.camus.example.schemaregistry.DummySchemaRegistry"
            })
    void anEmptyRegistryHoldsTheTopic(String name) {
        job.send(topic, 0, encode(NEW));
        assertThat(job.set(REGISTRY, name).run("run").expect(1).err()).contains("has no schema for topic " + topic);
    }

    @ParameterizedTest
    @CsvSource({"LatestSchemaKafkaAvroMessageDecoder,skip,'',home", "JSONToAvroMessageDecoder,'','\"schemaID\":2,',home"
    })
    void avroJsonIsReadButNoFieldIsDropped(String decoder, String prefix, String id, String page) throws IOException {
        encode(OLD);
        encode(NEW);
        String start = prefix + "{" + id + "\"timestamp\":" + TIME;
        job.send(
                topic,
                0,
                Stream.of(",\"page\":\"home\"}", ",\"page\":\"x\",\"newer\":1}", ",\"page\":5}", ",")
                        .map(end -> (start + end).getBytes(UTF_8))
                        .toArray(byte[][]::new));
        job.set("camus.message.decoder.class", CODERS + decoder).run("run").expect(0);
        assertThat(pages()).containsExactly(page);
        assertThat(job.quarantined(topic)).hasSize(3);
    }

    @ParameterizedTest
    @ValueSource(classes = {BytesStyle.class, MessageStyle.class})
    void subclassesOfBothStylesAreCalled(Class<?> decoder) throws IOException {
        job.send(topic, 0, encode(NEW));
        job.set(REGISTRY, Filled.class.getName())
                .set("camus.message.decoder.class", decoder.getName())
                .run("run")
                .expect(0);
        assertThat(pages()).containsExactly(decoder.getSimpleName());
    }

    public static class Filled extends DummySchemaRegistry {
        public Filled(Configuration conf) {
            super(conf);
            register(conf.get("kafka.whitelist.topics").replace(".*", "events"), NEW);
        }
    }

    public static class BytesStyle extends KafkaAvroMessageDecoder {
        @Override
        public CamusWrapper<GenericData.Record> decode(byte[] payload) {
            GenericData.Record record = super.decode(payload).getRecord();
            record.put("page", "BytesStyle");
            return new CamusAvroWrapper(record);
        }
    }

    public static class MessageStyle extends KafkaAvroMessageDecoder {
        @Override
        public CamusWrapper<GenericData.Record> decode(Message message) {
            CamusWrapper<GenericData.Record> decoded = super.decode(message);
            GenericRecord record = decoded.getRecord();
            record.put("page", "MessageStyle");
            return decoded;
        }
    }

    @Test
    void anAvroRepoOutageHoldsAndOnlyItsOwnNotFoundQuarantines() throws IOException {
        List<String> schemas = new ArrayList<>();
        AtomicInteger fault = new AtomicInteger();
        HttpServer server = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
        server.createContext("/repo/" + topic, exchange -> {
            String request = exchange.getRequestMethod() + " "
                    + exchange.getRequestURI().getPath().replace("/repo/" + topic, "");
            if (request.contains("/id/") && fault.get() != 0) {
                reply(exchange, fault.get(), "down");
                return;
            }
            switch (request) {
                case "PUT " -> reply(exchange, 200, topic);
                case "PUT /register" -> {
                    schemas.add(new String(exchange.getRequestBody().readAllBytes(), UTF_8));
                    reply(exchange, 200, "0");
                }
                case "GET /latest" -> reply(exchange, 200, "0\t" + schemas.get(0));
                case "GET /id/0" -> reply(exchange, 200, schemas.get(0));
                default -> reply(exchange, 404, "no");
            }
        });
        server.start();
        try {
            String url = "http://127.0.0.1:" + server.getAddress().getPort();
            job.set(REGISTRY, AvroRestSchemaRegistry.class.getName()).set("etl.schema.registry.url", url + "/repo");
            job.send(topic, 0, encode(NEW), new byte[] {0, 0, 0, 0, 9, 2});
            fault.set(503);
            assertThat(job.run("run").expect(1).err()).contains("HTTP 503");
            fault.set(0);
            job.set("etl.schema.registry.url", url + "/mistyped").run("run").expect(1);
            job.set("etl.schema.registry.url", url + "/repo").run("run").expect(0);
            assertThat(pages()).containsExactly("home");
            assertThat(job.quarantined(topic)).hasSize(1);
        } finally {
            server.stop(0);
        }
    }

    private static void reply(HttpExchange exchange, int status, String text) throws IOException {
        try (exchange) {
            exchange.sendResponseHeaders(status, 0);
            exchange.getResponseBody().write(text.getBytes(UTF_8));
        }
    }

    @ParameterizedTest
    @CsvSource({"0,3", "3600,1"})
    void theCacheAsksAgainForAnUnknownIdWithinItsLimits(int interval, int questions) {
        AtomicInteger asked = new AtomicInteger();
        job.set("get.schema.by.id.max.retries", 2).set("get.schema.by.id.min.interval.seconds", interval);
        SchemaRegistry<String> cache = new CachedSchemaRegistry<>(
                new MemorySchemaRegistry<>() {
                    @Override
                    public synchronized String getSchemaByID(String name, String id) {
                        asked.incrementAndGet();
                        return super.getSchemaByID(name, id);
                    }
                },
                job.settings);
        for (int i = 0; i < 5; i++) {
            assertThatThrownBy(() -> cache.getSchemaByID(topic, "1")).isInstanceOf(SchemaNotFoundException.class);
        }
        assertThat(asked).hasValue(questions);
    }

    @Test
    void aFailedRequestIsAnOutageEvenIfTheRegistryCallsItNotFound() {
        SchemaRegistry<String> cache = new CachedSchemaRegistry<>(new MemorySchemaRegistry<>() {
            @Override
            public synchronized String getSchemaByID(String name, String id) {
                throw new SchemaNotFoundException(new IOException("HTTP 500"));
            }
        });
        assertThatThrownBy(() -> cache.getSchemaByID(topic, "1")).isInstanceOf(SchemaRegistryException.class);
    }
}
