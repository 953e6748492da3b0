package io.camus.etl;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.linkedin.camus.etl.kafka.coders.JsonStringMessageDecoder;
import com.linkedin.camus.etl.kafka.common.StringRecordWriterProvider;
import io.camus.core.cli.Console;
import io.camus.core.store.local.LocalStorage;
import io.camus.etl.cli.LoadTool;
import io.camus.etl.model.Commit;
import io.camus.etl.run.commit.LoadLedger;
import io.camus.sweep.cli.SweepTool;
import io.camus.testkit.EmbeddedKafka;
import io.camus.testkit.EmbeddedRegistry;
import io.camus.testkit.Output;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.PrintStream;
import java.nio.file.Path;
import java.time.Instant;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import java.util.UUID;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import java.util.stream.IntStream;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.ProducerRecord;

/** A job on local disk, loading JSON from the topics whose names start with its own prefix, and what was produced for it. */
public final class TestJob {
    public static final Instant TEN_O_CLOCK = Instant.parse("2026-03-10T10:00:00Z");

    /** What a command printed, and how it ended. */
    public record Result(int status, String out, String err) {
        public Result expect(int expected) {
            assertThat(status).as("exit code of:%n%s%s", out, err).isEqualTo(expected);
            return this;
        }

        public JsonNode json() throws IOException {
            return new ObjectMapper().readTree(out);
        }
    }

    public final Properties settings = new Properties();
    private final EmbeddedKafka kafka;
    private final Path root;
    private final List<String> recipe = new ArrayList<>();
    private String prefix = "t" + UUID.randomUUID().toString().substring(0, 8) + "-";
    private final Map<String, List<String>> produced = new HashMap<>();
    private int ids;

    public TestJob(Path root) {
        this(root, Servers.KAFKA);
    }

    public TestJob(Path root, EmbeddedKafka kafka) {
        this.kafka = kafka;
        this.root = root;
        set("kafka.brokers", kafka.brokers());
        set("kafka.whitelist.topics", prefix + ".*");
        set("etl.destination.path", root.resolve("data"));
        set("etl.execution.base.path", root.resolve("exec"));
        set("etl.execution.history.path", root.resolve("exec/history"));
        set("etl.default.timezone", "UTC");
        // The turn of an hour would add a commit to whichever test it fell into. CompleteHoursTest has the default.
        set("camus.marker.enabled", false);
        set(
                "camus.marker.grace.minutes",
                Math.floorMod(Instant.now().atZone(ZoneOffset.UTC).getMinute() - 15, 60));
        set("camus.message.decoder.class", JsonStringMessageDecoder.class.getName());
        set("etl.record.writer.provider.class", StringRecordWriterProvider.class.getName());
    }

    public TestJob set(String key, Object value) {
        settings.setProperty(key, value.toString());
        return this;
    }

    /** Switches to the default decoder and writer. */
    public TestJob useAvro(EmbeddedRegistry registry) {
        settings.remove("camus.message.decoder.class");
        settings.remove("etl.record.writer.provider.class");
        return set("schema.registry.url", registry.url());
    }

    /**
     * Runs {@code conf/recipes/<name>.properties} from now on, with this job's brokers, paths and later settings over it.
     * Topics then have no prefix, so no two recipes may name the same one.
     */
    public TestJob recipe(String name) {
        prefix = "";
        recipe.addAll(List.of("-P", "../conf/recipes/" + name + ".properties"));
        settings.keySet()
                .removeAll(List.of(
                        "kafka.whitelist.topics",
                        "etl.default.timezone",
                        "camus.message.decoder.class",
                        "etl.record.writer.provider.class"));
        return this;
    }

    public String name(String topic) {
        return prefix + topic;
    }

    /** Creates a topic, and gives its full name. */
    public String topic(String name, int partitions) {
        kafka.createTopic(name(name), partitions);
        return name(name);
    }

    /** A JSON event that no other equals. */
    public String event(Instant time) {
        return "{\"id\":" + ids++ + ",\"timestamp\":" + time.toEpochMilli() + "}";
    }

    /** Produces events a minute apart from ten o'clock on, and expects them in the output. */
    public List<String> produce(String topic, int partition, int count) {
        return produce(
                topic,
                partition,
                IntStream.range(0, count)
                        .mapToObj(i -> event(TEN_O_CLOCK.plusSeconds(60L * (i % 300))))
                        .toList());
    }

    public List<String> produce(String topic, int partition, List<String> events) {
        send(events.stream()
                .map(event -> new ProducerRecord<byte[], byte[]>(topic, partition, null, event.getBytes(UTF_8)))
                .toList());
        expected(topic).addAll(events);
        return events;
    }

    /** Produces payloads that are not expected in the output. */
    public void send(String topic, int partition, byte[]... payloads) {
        send(Arrays.stream(payloads)
                .map(payload -> new ProducerRecord<byte[], byte[]>(topic, partition, null, payload))
                .toList());
    }

    public void send(List<ProducerRecord<byte[], byte[]>> records) {
        try (KafkaProducer<byte[], byte[]> producer = kafka.producer()) {
            for (Future<?> sent : records.stream().map(producer::send).toList()) {
                sent.get();
            }
        } catch (InterruptedException | ExecutionException e) {
            throw new IllegalStateException(e);
        }
    }

    /** The lines that the topic's files should hold. A test may change the list. */
    public List<String> expected(String topic) {
        return produced.computeIfAbsent(topic, name -> new ArrayList<>());
    }

    public Result run(String... args) {
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        ByteArrayOutputStream err = new ByteArrayOutputStream();
        Console console =
                new Console(new PrintStream(out, true, UTF_8), new PrintStream(err, true, UTF_8), Console.Style.PLAIN);
        List<String> words = new ArrayList<>(List.of(args));
        if (!recipe.isEmpty()) {
            words.addAll(recipe);
            settings.forEach((key, value) -> words.add("-D" + key + "=" + value));
        }
        int status = (words.stream().limit(1).anyMatch(List.of("sweep", "clean")::contains)
                        ? new SweepTool(settings, console)
                        : new LoadTool(settings, console))
                .run(words.toArray(String[]::new));
        return new Result(status, out.toString(UTF_8), err.toString(UTF_8));
    }

    public Path root() {
        return root;
    }

    public Path directory(String topic) {
        return root.resolve("data").resolve(topic.replace('.', '_'));
    }

    public Path ledger() {
        return root.resolve("exec/history/0-ledger");
    }

    public Commit lastCommit() throws IOException {
        return new LoadLedger(new LocalStorage(), new org.apache.hadoop.fs.Path(ledger().toUri())).last();
    }

    /** The topic's data files, relative to its directory. */
    public List<String> files(String topic) throws IOException {
        return Output.files(directory(topic)).stream()
                .map(file -> directory(topic).relativize(Path.of(file.toUri())).toString())
                .toList();
    }

    public List<String> lines(String topic) throws IOException {
        return Output.lines(directory(topic));
    }

    public List<org.apache.avro.generic.GenericRecord> quarantined(String topic) throws IOException {
        return Output.avroRecords(root.resolve("data/_quarantine").resolve(topic));
    }

    /** Compares the output with what was produced, record by record. */
    public void assertExactlyOnce() throws IOException {
        assertThat(produced).isNotEmpty();
        for (String topic : produced.keySet()) {
            assertThat(lines(topic).stream().sorted().toList())
                    .as(topic)
                    .isEqualTo(expected(topic).stream().sorted().toList());
        }
    }
}
