package io.camus.testkit;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import org.apache.hadoop.util.Tool;
import org.apache.kafka.clients.producer.ProducerRecord;

/** A load from an embedded Kafka into a local directory, in this JVM and in UTC, for a test of a plugin. */
public final class LocalJob {
    private final EmbeddedKafka kafka;
    private final Path directory;
    private final Map<String, String> settings = new LinkedHashMap<>();

    /** A job that keeps its output and its state under {@code directory}. */
    public LocalJob(EmbeddedKafka kafka, Path directory) {
        this.kafka = kafka;
        this.directory = directory.toAbsolutePath();
        settings.put("kafka.brokers", kafka.brokers());
        settings.put("etl.destination.path", "file:" + data());
        settings.put("etl.execution.base.path", "file:" + this.directory.resolve("staging"));
        settings.put("etl.execution.history.path", "file:" + this.directory.resolve("history"));
        settings.put("etl.default.timezone", "UTC");
        settings.put("mapreduce.framework.name", "local");
    }

    public LocalJob set(String key, String value) {
        settings.put(key, value);
        return this;
    }

    public LocalJob set(String key, Class<?> plugin) {
        return set(key, plugin.getName());
    }

    /** Produces text records to a topic's first partition, and waits until Kafka has them. */
    public void send(String topic, String... records) throws ExecutionException, InterruptedException {
        try (var producer = kafka.producer()) {
            List<Future<?>> sent = new ArrayList<>();
            for (String record : records) {
                sent.add(producer.send(new ProducerRecord<>(topic, 0, null, record.getBytes(UTF_8))));
            }
            for (Future<?> acknowledgement : sent) {
                acknowledgement.get();
            }
        }
    }

    /** Runs a tool, such as {@code new CamusJob()}, with the settings, and returns its exit code. */
    public int run(Tool tool) throws Exception {
        return tool.run(settings.entrySet().stream()
                .map(setting -> "-D" + setting.getKey() + "=" + setting.getValue())
                .toArray(String[]::new));
    }

    /** The destination, for {@link Output} to read. */
    public Path data() {
        return directory.resolve("data");
    }

    /** Holds an Avro record for each record that was refused, for {@link Output} to read. */
    public Path quarantine() {
        return data().resolve("_quarantine");
    }
}
