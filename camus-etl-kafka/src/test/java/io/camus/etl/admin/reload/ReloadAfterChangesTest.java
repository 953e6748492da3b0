package io.camus.etl.admin.reload;

import static org.assertj.core.api.Assertions.assertThat;

import io.camus.core.store.local.LocalStorage;
import io.camus.etl.Servers;
import io.camus.etl.TestJob;
import io.camus.etl.run.commit.LoadLedger;
import io.camus.testkit.Output;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.util.List;
import org.apache.hadoop.fs.FileUtil;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Reloads of topics whose swept days, offsets or layouts have a past. Each must be exact, or be refused. */
class ReloadAfterChangesTest {
    private final ReloadLake lake;
    private final TestJob job;

    ReloadAfterChangesTest(@TempDir Path root) {
        lake = new ReloadLake(root);
        job = lake.job;
    }

    @Test
    void anAdoptedDayKeepsTheOriginalsRecords() throws IOException {
        Path original = Files.createDirectories(lake.path("daily/2026/03/10")).resolve("part-r-00000");
        job.run("offsets", "set", "--topic", lake.topic, "--to", "earliest", "--yes")
                .expect(0);
        Files.setLastModifiedTime(Files.writeString(original, "{\"id\":900}\n"), FileTime.fromMillis(1));
        lake.load(0, 10);
        assertThat(lake.reload(10, 11, "--yes").expect(1).err()).contains("no sweep of ours made it");
        job.run("sweep", "--adopt").expect(0);

        assertThat(lake.reload(10, 11, "--yes").expect(1).err()).contains("adopted");

        assertThat(lake.ids("daily")).containsExactly(0, 900);
    }

    @Test
    void aFileThatAReloadKeptIsStillKnownToBeSwept() throws Exception {
        lake.load(0, 1);
        lake.load(0, 23, 24);
        lake.load(0, 30);
        lake.sweepAndClean();
        lake.expire(0, 1);
        ReloadUnit first = unitWith(1);

        lake.reload(30, 31, "--yes").expect(0);

        assertThat(unitWith(1).firstSweepable()).isEqualTo(first.firstSweepable());
        lake.reload(24, 48, "--yes").expect(1);
        assertThat(lake.ids("daily")).isEqualTo(lake.allIds());
    }

    private ReloadUnit unitWith(long offset) throws IOException {
        LoadLedger ledger = new LoadLedger(
                new LocalStorage(), new org.apache.hadoop.fs.Path(job.ledger().toUri()));
        return TopicHistory.read(ledger, ledger.last(), List.of(lake.topic)).get(lake.topic).units().stream()
                .filter(unit -> unit.ranges().get(0).start() == offset)
                .findFirst()
                .orElseThrow();
    }

    @Test
    void aDayThatWasSweptFromAnotherSourceIsNotDoubled() throws IOException {
        lake.load(0, 10);
        job.run("sweep").expect(0);
        job.set("camus.path.template", "{topic}/raw/dt={time:yyyy-MM-dd}/{time:HH}");
        lake.load(0, 34);
        job.run("sweep").expect(0);

        assertThat(lake.reload(10, 11, "--yes").expect(1).err()).contains("not in the source directory");

        job.run("sweep").expect(0);
        assertThat(lake.ids("daily")).isEqualTo(lake.allIds());
    }

    @Test
    void offsetsThatTheNextRunWillReadAreNotReloaded() throws IOException {
        lake.send(0, 10, 11);
        job.run("run", "-Dcamus.message.timestamp.field=secret").expect(3);
        job.run("offsets", "set", "--topic", lake.topic, "--to", "earliest", "--yes")
                .expect(0);

        assertThat(lake.reload(0, 500_000, "--yes").expect(1).err()).contains("Run the job first");

        job.run("run").expect(0);
        assertThat(lake.ids("hourly")).isEqualTo(lake.allIds());
    }

    @Test
    void aFileOfAnEarlierLogIsNotTakenForTheLaterOneOfItsName() throws IOException {
        lake.load(0, 10);
        lake.sweepAndClean();
        Servers.KAFKA.deleteTopic(lake.topic);
        Servers.KAFKA.createTopic(lake.topic, 2);
        job.run("offsets", "set", "--topic", lake.topic, "--to", "earliest", "--yes")
                .expect(0);
        lake.load(0, 10);
        lake.load(0, 11);
        job.run("sweep").expect(0);

        assertThat(lake.reload(11, 12, "--yes").expect(1).err()).contains("re-created");

        assertThat(lake.ids("daily")).isEqualTo(lake.allIds());
    }

    @Test
    void aQuarantinedRecordIsNotDroppedAsTooOld() throws IOException {
        lake.load(0, 10);
        lake.reload(10, 11, "--yes", "-Dcamus.message.timestamp.field=secret").expect(3);

        lake.reload(0, 500_000, "--yes", "-Dkafka.max.historical.days=1").expect(0);

        assertThat(lake.ids("hourly")).isEqualTo(lake.allIds());
    }

    @Test
    void anHourThatComesBackOnlyInPartGetsNoMarker() throws IOException {
        job.settings.remove("camus.sweeper.dest.subdir");
        lake.load(0, 10, 34);
        lake.load(1, 10);
        job.run("clean", "-Dcamus.sweeper.clean.retention.days.global=0", "--yes")
                .expect(0);

        lake.reload(34, 35, "--yes").expect(0);
        job.run("run").expect(0);

        assertThat(lake.ids("hourly")).containsExactly(0, 1);
        assertThat(lake.path("hourly/2026/03/10/10/_SUCCESS")).doesNotExist();
        assertThat(lake.path("hourly/2026/03/11/10/_SUCCESS")).exists();
    }

    @Test
    void aDayUnderAnotherRootIsFoundByTheSettingsWhereNothingPointsToIt() throws IOException {
        Path swept = job.root().resolve("swept");
        job.set("camus.sweeper.dest.dir", swept);
        lake.load(0, 10);
        job.run("sweep").expect(0);
        FileUtil.fullyDelete(lake.path("_sweep").toFile());
        lake.dropSecrets();

        lake.reload(10, 11, "--yes").expect(0);

        assertThat(Output.lines(swept)).singleElement().asString().doesNotContain("secret");
    }
}
