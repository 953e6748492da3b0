package io.camus.etl.task.read;

import static org.assertj.core.api.Assertions.assertThat;

import io.camus.core.destination.PartitionId;
import io.camus.core.destination.StagedFile;
import io.camus.etl.TestJob;
import io.camus.etl.job.JobDirectories;
import io.camus.etl.model.Position;
import io.camus.etl.model.Range;
import io.camus.etl.model.TimeSpan;
import io.camus.etl.task.write.TaskWorkspace;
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

class TaskReaderTest {
    @Test
    void atItsTimeLimitATaskKeepsWhatItHasReadAndReadsNoMore(@TempDir java.nio.file.Path root) throws Exception {
        TestJob job = new TestJob(root).set("kafka.max.pull.minutes.per.task", 2);
        PartitionId partition = new PartitionId(job.topic("a", 1), 0);
        job.produce(partition.topic(), 0, 5000);
        Configuration conf = new JobConf();
        job.settings.forEach((key, value) -> conf.set((String) key, (String) value));
        AtomicLong nanos = new AtomicLong();

        try (TaskWorkspace workspace = new TaskWorkspace(
                        new TaskAttemptContextImpl(conf, new TaskAttemptID()),
                        new Path(root.resolve("attempt").toUri()),
                        JobDirectories.of(conf),
                        TimeSpan.from(0),
                        Set.of());
                TaskReader puller = new TaskReader(
                        List.of(new Range(partition, Position.at(0), 5000, 1, 0)), workspace, conf, nanos::get)) {
            while (puller.progress() == 0) {
                assertThat(puller.step()).isTrue();
            }
            nanos.set(Duration.ofMinutes(2).toNanos());

            assertThat(puller.step()).isFalse();
            assertThat(puller.results()).singleElement().satisfies(pulled -> {
                assertThat(pulled.trouble()).isEmpty();
                assertThat(pulled.covered().end())
                        .isBetween(1L, 4999L)
                        .isEqualTo(pulled.files().stream()
                                .mapToLong(StagedFile::records)
                                .sum());
            });
        }
    }
}
