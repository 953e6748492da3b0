package io.camus.etl.admin.offsets;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.camus.core.destination.StagedFile;
import io.camus.core.storage.Storage;
import io.camus.core.store.local.LocalStorage;
import io.camus.etl.TestJob;
import io.camus.etl.admin.reload.ReloadDriver;
import io.camus.etl.admin.reload.ReloadLake;
import io.camus.etl.run.LoadRun;
import io.camus.etl.run.commit.GuardedLedger;
import io.camus.etl.run.commit.LoadLedger;
import io.camus.testkit.fault.FaultyStorage;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import java.util.zip.GZIPOutputStream;
import org.apache.hadoop.fs.FileUtil;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class LedgerRebuildTest {
    private final ReloadLake lake;
    private final TestJob job;

    LedgerRebuildTest(@TempDir Path root) {
        lake = new ReloadLake(root);
        job = lake.job;
    }

    private void spoil(String fault) throws IOException {
        if (fault.equals("lost")) {
            FileUtil.fullyDelete(job.ledger().toFile());
            return;
        }
        try (Stream<Path> files = Files.list(job.ledger())) {
            Path newest = files.filter(file -> file.getFileName().toString().contains(fault))
                    .max(Comparator.naturalOrder())
                    .orElseThrow();
            Files.writeString(newest, "damaged");
        }
    }

    private void rebuildAndGoOn() throws IOException {
        job.run("run").expect(1);
        Map<Path, FileTime> before = lake.snapshot();
        assertThat(job.run("offsets", "rebuild").expect(0).err()).contains("Nothing was changed");
        assertThat(lake.snapshot()).isEqualTo(before);
        job.run("offsets", "rebuild", "--yes").expect(0);
        lake.load(1, 20);
    }

    @ParameterizedTest
    @ValueSource(strings = {"lost", "commit"})
    void itGoesOnFromSweptCleanedAndQuarantinedFiles(String fault) throws IOException {
        job.set("etl.ignore.schema.errors", true);
        lake.send(1, 9);
        lake.load(0, 10, 11);
        lake.sweepAndClean();
        lake.send(0, 12);
        job.send(lake.topic, 0, "no JSON".getBytes(UTF_8));
        job.run("run").expect(0);
        spoil(fault);

        rebuildAndGoOn();
        lake.sweepAndClean();

        assertThat(lake.ids("daily")).isEqualTo(lake.allIds());
        assertThat(job.quarantined(lake.topic)).hasSize(1);
        lake.verify();
        assertThat(lake.reload(0, 24).expect(1).err()).contains("ledger rebuilt");
    }

    @ParameterizedTest
    @ValueSource(strings = {"lost", "commit", "details"})
    void itFinishesALoadThatWasHalfPublished(String fault) throws IOException {
        lake.load(0, 9);
        lake.send(0, 10, 11, 12, 10);
        lake.send(1, 13);
        ReloadDriver.drive(
                job,
                ReloadDriver.killAfter(1, point -> point.path().getName().endsWith("commit.json.gz")),
                (request, environment) -> new LoadRun(environment, GuardedLedger.OnNewDestination.REFUSE).run());
        Storage storage = new LocalStorage();
        StagedFile last = new LoadLedger(
                        storage, new org.apache.hadoop.fs.Path(job.ledger().toUri()))
                .details(job.lastCommit()).files().stream()
                        .filter(file -> file.endOffset() == 5)
                        .findFirst()
                        .orElseThrow();
        storage.createDirectories(new org.apache.hadoop.fs.Path(last.directory()));
        storage.move(new org.apache.hadoop.fs.Path(last.staged()), new org.apache.hadoop.fs.Path(last.path()));
        assertThat(lake.ids("hourly")).containsExactly(0, 1, 4);
        spoil(fault);

        rebuildAndGoOn();

        assertThat(lake.ids("hourly")).isEqualTo(lake.allIds());
        lake.verify();
    }

    @Test
    void itFinishesAReloadThatWasHalfPublished() throws IOException {
        lake.load(0, 10, 11);
        lake.dropSecrets();
        new ReloadDriver(lake).reload(point -> {
            if (point.operation() == FaultyStorage.Operation.CREATE_DIRECTORIES
                    && point.path().toString().contains("/hourly/")) {
                throw new IOException("refused");
            }
        });
        assertThat(lake.ids("hourly")).isEmpty();
        spoil("lost");

        job.run("offsets", "rebuild", "--yes").expect(0);
        job.run("run").expect(0);

        assertThat(List.of(lake.ids("hourly"), lake.reloaded("hourly"))).containsOnly(lake.allIds());
    }

    @Test
    void aSoundLedgerAnotherJobsAndALaterReleasesAreLeftAlone() throws IOException {
        lake.load(0, 10);

        assertThat(job.run("offsets", "rebuild", "--yes").expect(0).err()).contains("is sound");
        assertThat(job.run(
                                "offsets",
                                "rebuild",
                                "--yes",
                                "-Detl.execution.history.path=" + job.root().resolve("typo"))
                        .expect(2)
                        .err())
                .contains("load its records twice");
        assertThat(job.root().resolve("typo")).doesNotExist();
        try (OutputStream out =
                new GZIPOutputStream(Files.newOutputStream(job.ledger().resolve("000000000001.commit.json.gz")))) {
            out.write("{\"version\":99}".getBytes(UTF_8));
        }
        assertThat(job.run("offsets", "rebuild", "--yes").expect(1).err()).contains("format version 99");
    }

    @Test
    void aTopicWhoseFileNamesTellNoOffsetsIsLeftToTheOperator() throws IOException {
        job.set("etl.partitioner.class", "com.linkedin.camus.etl.kafka.partitioner.TopicGroupingPartitioner");
        lake.load(0, 10);
        spoil("lost");

        assertThat(job.run("offsets", "rebuild", "--yes").expect(3).err()).contains("do not tell their offsets");

        job.run("run").expect(1);
    }
}
