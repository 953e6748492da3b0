package io.camus.etl.task.read;

import static org.assertj.core.api.Assertions.assertThat;

import io.camus.core.destination.PartitionId;
import io.camus.etl.TestJob;
import io.camus.etl.job.JobDirectories;
import io.camus.etl.model.Position;
import io.camus.etl.model.Range;
import io.camus.etl.model.TimeSpan;
import io.camus.etl.task.write.TaskWorkspace;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.Set;
import java.util.concurrent.atomic.AtomicLong;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.mapred.JobConf;
import org.apache.hadoop.mapreduce.TaskAttemptID;
import org.apache.hadoop.mapreduce.task.TaskAttemptContextImpl;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ReadThrottleTest {
    private static long bytes(List<String> events) {
        return events.stream().mapToLong(String::length).sum();
    }

    @Test
    void aTaskPausesForWhatItReadAndBlamesNoBroker(@TempDir java.nio.file.Path root) throws Exception {
        TestJob job = new TestJob(root);
        PartitionId partition = new PartitionId(job.topic("a", 1), 0);
        long bytes = 0;
        for (int batch = 0; batch < 3; batch++) {
            bytes += bytes(job.produce(partition.topic(), 0, 100));
        }
        Configuration conf = new JobConf();
        job.settings.forEach((key, value) -> conf.set((String) key, (String) value));
        ReadThrottle.share(conf, 1024, 32);
        AtomicLong nanos = new AtomicLong();

        try (TaskWorkspace workspace = new TaskWorkspace(
                        new TaskAttemptContextImpl(conf, new TaskAttemptID()),
                        new Path(root.resolve("attempt").toUri()),
                        JobDirectories.of(conf),
                        TimeSpan.from(0),
                        Set.of());
                TaskReader puller = new TaskReader(
                        List.of(new Range(partition, Position.at(0), 300, 1, 0)), workspace, conf, nanos::get)) {
            while (puller.progress() == 0) {
                puller.step();
            }
            float first = puller.progress();
            assertThat(puller.step()).isTrue();
            assertThat(puller.progress()).isEqualTo(first).isLessThan(0.5f);

            while (puller.step()) {
                nanos.addAndGet(Duration.ofSeconds(40).toNanos());
            }
            assertThat(Duration.ofNanos(nanos.get())).isGreaterThanOrEqualTo(Duration.ofSeconds(bytes / 32));
            assertThat(puller.results()).singleElement().satisfies(pulled -> {
                assertThat(pulled.trouble()).isEmpty();
                assertThat(pulled.covered().end()).isEqualTo(300);
            });
        }
    }

    @Test
    void theTasksOfARunShareTheCap(@TempDir java.nio.file.Path root) throws IOException {
        TestJob job = new TestJob(root)
                .recipe("catch-up")
                .set("camus.task.min.bytes", 1)
                .set("mapreduce.local.map.tasks.maximum", 4);
        String topic = job.topic("backlog", 4);
        job.run().expect(0);
        for (int partition = 0; partition < 4; partition++) {
            job.produce(topic, partition, 200);
        }
        job.set("kafka.max.bytes.per.second", bytes(job.expected(topic)) / 4);

        long start = System.nanoTime();
        assertThat(job.run().expect(0).err()).contains("in 4 tasks");
        // A floor, which a slow machine can't break.
        assertThat(Duration.ofNanos(System.nanoTime() - start)).isGreaterThanOrEqualTo(Duration.ofSeconds(4));
        job.assertExactlyOnce();
    }
}
