package io.camus.etl.admin.reload;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.camus.etl.Servers;
import io.camus.etl.TestJob;
import io.camus.testkit.Output;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.kafka.clients.admin.RecordsToDelete;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.TopicPartition;

/** A job with markers and a sweeper, whose events have a field that a converter can drop, so that a reloaded record shows. */
public final class ReloadLake {
    public static final Instant DAY = Instant.parse("2026-03-10T00:00:00Z");

    public final TestJob job;
    public final String topic;
    private final List<Integer> ids = new ArrayList<>();

    public ReloadLake(Path root) {
        this(root, Map.of());
    }

    public ReloadLake(Path root, Map<String, String> topicConfig) {
        job = new TestJob(root)
                .set("camus.marker.enabled", true)
                .set("camus.sweeper.dest.subdir", "daily")
                .set("camus.sweeper.days.ago", 1)
                .set("camus.converters", "none")
                .set("camus.converter.drop.fields", "secret");
        topic = job.name("t");
        Servers.KAFKA.createTopic(topic, 2, topicConfig);
    }

    /** Sends an event for each of some hours from the start of {@link #DAY}, and gives their ids. Its other time is a day later. */
    public List<Integer> send(int partition, int... hours) {
        List<Integer> sent = new ArrayList<>();
        job.send(IntStream.of(hours)
                .mapToObj(hour -> {
                    long time = at(hour).plusSeconds(ids.size()).toEpochMilli();
                    sent.add(ids.size());
                    ids.add(ids.size());
                    return new ProducerRecord<>(
                            topic,
                            partition,
                            "key".getBytes(UTF_8),
                            "{\"id\":%d,\"timestamp\":%d,\"other\":%d,\"secret\":\"s\"}"
                                    .formatted(
                                            ids.size() - 1,
                                            time,
                                            time + Duration.ofDays(1).toMillis())
                                    .getBytes(UTF_8));
                })
                .toList());
        return sent;
    }

    /** Sends and loads, in a run of their own. */
    public List<Integer> load(int partition, int... hours) {
        List<Integer> sent = send(partition, hours);
        job.run("run").expect(0);
        return sent;
    }

    public static Instant at(int hour) {
        return DAY.plus(Duration.ofHours(hour));
    }

    public void dropSecrets() {
        job.set("camus.converters", "drop");
    }

    public TestJob.Result reload(int from, int to, String... more) {
        return job.run(Stream.concat(
                        Stream.of("reload", "--topic", topic, "--from", at(from).toString(), "--to", at(to).toString()),
                        Stream.of(more))
                .toArray(String[]::new));
    }

    public void sweepAndClean() {
        job.run("sweep").expect(0);
        job.run("clean", "-Dcamus.sweeper.clean.retention.days.global=0").expect(0);
    }

    /** Has Kafka delete a partition's records before an offset. */
    public void expire(int partition, long offset) throws Exception {
        Servers.KAFKA
                .admin()
                .deleteRecords(Map.of(new TopicPartition(topic, partition), RecordsToDelete.beforeOffset(offset)))
                .all()
                .get();
    }

    public Path path(String relative) {
        return job.directory(topic).resolve(relative);
    }

    public List<Integer> allIds() {
        return List.copyOf(ids);
    }

    /** The ids of the records in a directory of the topic, sorted. */
    public List<Integer> ids(String directory) throws IOException {
        return idsOf(Output.lines(path(directory)).stream());
    }

    /** Those of them that have lost their secret. */
    public List<Integer> reloaded(String directory) throws IOException {
        return idsOf(Output.lines(path(directory)).stream().filter(line -> !line.contains("secret")));
    }

    public static List<Integer> idsOf(Stream<String> lines) {
        return lines.map(line -> Integer.valueOf(line.replaceFirst(".*\"id\":(\\d+).*", "$1")))
                .sorted()
                .toList();
    }

    /** Every file under the job's directories, with its time. */
    public Map<Path, FileTime> snapshot() throws IOException {
        Map<Path, FileTime> files = new TreeMap<>();
        try (Stream<Path> all = Files.walk(job.root())) {
            for (Path file : all.filter(Files::isRegularFile).toList()) {
                files.put(file, Files.getLastModifiedTime(file));
            }
        }
        return files;
    }

    public void verify() {
        job.run("verify", "--deep").expect(0);
    }
}
