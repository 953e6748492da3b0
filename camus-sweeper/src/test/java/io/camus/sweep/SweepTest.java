package io.camus.sweep;

import static org.assertj.core.api.Assertions.assertThat;

import io.camus.sweep.settings.SweepSettings;
import io.camus.testkit.Output;
import io.camus.testkit.ReferencePage;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.format.DateTimeFormatter;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Which folders are swept, and what a sweep leaves alone. */
class SweepTest {
    private Path root;
    private SweepFixture lake;

    @BeforeEach
    void newLake(@TempDir Path directory) throws IOException {
        root = Files.createDirectories(directory.resolve("my data"));
        lake = new SweepFixture(root);
    }

    @Test
    void theDaysInTheWindowAreSweptOnceAndSaySo() throws IOException {
        for (int ago = 0; ago < 4; ago++) {
            lake.text("a", ago, "first" + ago);
            lake.text("a", ago, "second" + ago);
        }

        assertThat(lake.run("sweep").expect(0).out()).containsPattern("a +" + lake.day(1) + " +2 +2 +2 +0 +1 ");

        Path swept = lake.onlyFile(lake.daily("a", 1));
        assertThat(lake.names(lake.daily("a", 1)))
                .containsExactly(
                        "_SUCCESS", "_absorbed.json.gz", swept.getFileName().toString());
        assertThat(Output.lines(root.resolve("a/daily")))
                .containsExactlyInAnyOrder("first1", "second1", "first2", "second2");
        FileTime written = Files.getLastModifiedTime(swept);
        assertThat(lake.run("sweep").expect(0).err()).contains("Nothing to sweep");
        assertThat(Files.getLastModifiedTime(swept)).isEqualTo(written);
    }

    @Test
    void lateFilesAreTakenHoweverOldTheirDayAndWhetherOrNotItsSourcesAreGone() throws IOException {
        lake.text("a", 5, "early");
        lake.run("sweep", "--folder", lake.day(5)).expect(0);
        lake.run("clean", "-Dcamus.sweeper.clean.retention.days.global=1").expect(0);
        Files.setLastModifiedTime(lake.text("a", 5, "late"), FileTime.fromMillis(1));
        Files.setLastModifiedTime(
                lake.text("a", 9, "into a day that had nothing"),
                FileTime.from(Instant.now().plusSeconds(1)));

        lake.run("sweep").expect(0);

        assertThat(lake.sweptLines("a", 5)).containsExactlyInAnyOrder("early", "late");
        assertThat(lake.sweptLines("a", 9)).hasSize(1);
    }

    @Test
    void aTopicsOwnRootIsSweptUnlessASourceIsNamed() throws IOException {
        lake.text("a", 1, "own");
        lake.set("etl.destination.path", Files.createDirectory(root.resolve("_common")))
                .set("camus.sweeper.source.dir", "")
                .set("etl.destination.path.a", root);

        lake.run("sweep", "-Dcamus.sweeper.source.dir=" + root.resolve("_common"))
                .expect(0);
        assertThat(lake.daily("a", 1)).doesNotExist();
        assertThat(lake.run("sweep").expect(0).err()).doesNotContain("etl.destination.path");
        assertThat(lake.sweptLines("a", 1)).containsExactly("own");
    }

    @Test
    void filesComeOutNearTheTargetSize() throws IOException {
        for (int file = 0; file < 20; file++) {
            lake.text("a", 1, "x".repeat(99));
        }

        lake.set("camus.sweeper.target.file.size", 600).run("sweep").expect(0);

        assertThat(Output.files(lake.daily("a", 1)))
                .hasSize(4)
                .allSatisfy(file -> assertThat(Path.of(file.toUri())).hasSize(500));
    }

    @Test
    void topicsGoByPriorityAndOneThatFailsStopsNoOther() throws IOException {
        for (String topic : List.of("a", "b", "nested/c", "skipped", "_hidden")) {
            lake.text(topic, 1, topic);
        }
        lake.text("a", 2, "another day");
        Path broken = Files.writeString(lake.newFile("a", 1, ".gz"), "not gzip");
        lake.set("num.threads", 1)
                .set("camus.sweeper.priority.list", "b, nested.c=5")
                .set("camus.sweeper.blacklist", "skip.*");

        SweepFixture.Result result = lake.run("sweep", "--json").expect(1);

        assertThat(result.json().findValuesAsText("topic")).containsExactly("nested.c", "b", "a");
        assertThat(result.err())
                .contains(broken.getFileName() + " can't be read")
                .doesNotContain("\tat ");
        assertThat(lake.daily("a", 1)).doesNotExist();
    }

    @Test
    void theOriginalsDirectoryIsLeftAloneUntilAdopted() throws IOException {
        Files.setLastModifiedTime(lake.text("a", 1, "swept by the original"), FileTime.fromMillis(1000));
        Files.setLastModifiedTime(
                Files.writeString(
                        Files.createDirectories(lake.daily("a", 1)).resolve("part-r-00000"), "swept by the original\n"),
                FileTime.fromMillis(2000));
        lake.text("a", 1, "late");

        assertThat(lake.run("sweep").expect(3).err()).contains("--adopt", "--rebuild");
        assertThat(lake.names(lake.daily("a", 1))).containsExactly("part-r-00000");

        lake.run("sweep", "--adopt").expect(0);
        lake.run("sweep").expect(0);
        assertThat(lake.sweptLines("a", 1)).containsExactlyInAnyOrder("swept by the original", "late");

        lake.set("camus.sweeper.clean.retention.days.global", 0).run("clean").expect(0);
        assertThat(Output.lines(lake.hourly("a", 1))).containsExactly("swept by the original");
        lake.run("clean", "--yes").expect(0);
        assertThat(lake.hourly("a", 1)).doesNotExist();
    }

    @Test
    void anHourIsNotSweptIntoItsSweptDay() throws IOException {
        lake.text("a", 1, "once");
        lake.run("sweep").expect(0);

        assertThat(lake.set("camus.sweeper.planner.class", SweepSettings.SINGLE_FOLDER_PLANNER)
                        .run("sweep", "--folder", lake.day(1) + "/00")
                        .expect(1)
                        .err())
                .contains("a swept directory itself");

        assertThat(lake.sweptLines("a", 1)).containsExactly("once");
    }

    @Test
    void aRebuildKeepsWhatItReplaces() throws IOException {
        lake.text("a", 7, "in both");
        Files.writeString(Files.createDirectories(lake.daily("a", 7)).resolve("part-r-00000"), "in both\nonly here\n");

        assertThat(lake.run("sweep", "--rebuild").expect(0).err()).contains("is kept in");

        assertThat(lake.sweptLines("a", 7)).containsExactly("in both");
        assertThat(Output.lines(root.resolve("a/_sweep/daily/replaced"))).containsExactly("in both", "only here");
    }

    @Test
    void aSweptDirectoryThatWasTamperedWithIsNotReplaced() throws IOException {
        Path source = lake.text("a", 1, "one");
        lake.run("sweep").expect(0);
        lake.text("a", 1, "two");

        Path stranger = Files.writeString(lake.daily("a", 1).resolve("mine.txt"), "precious\n");
        assertThat(lake.run("sweep").expect(1).err()).contains("mine.txt was not put there by a sweep");
        Files.delete(stranger);
        Files.writeString(source, "one\nmore\n");
        assertThat(lake.run("sweep").expect(1).err()).contains(source.getFileName() + " has changed");
        Path swept = lake.onlyFile(lake.daily("a", 1));
        Files.delete(swept);
        assertThat(lake.run("sweep").expect(1).err()).contains(swept.getFileName() + " is missing");
    }

    @Test
    void singleFoldersAreHoursOrWholeTopics() throws IOException {
        String hour = LocalDateTime.now(lake.zone).minusHours(2).format(DateTimeFormatter.ofPattern("uuuu/MM/dd/HH"));
        Files.writeString(
                Files.createDirectories(root.resolve("a/hourly/" + hour)).resolve("f"), "in the window\n");
        lake.text("a", 3, "old");
        lake.set("camus.sweeper.planner.class", SweepSettings.SINGLE_FOLDER_PLANNER)
                .set("camus.single.folder.sweeper.max.hours.ago", 4);

        lake.run("sweep", "-Dcamus.sweeper.dest.subdir=deduped").expect(0);
        lake.run(
                        "sweep",
                        "-Dcamus.sweeper.dest.subdir=all",
                        "-Dcamus.single.folder.sweeper.timebased=false",
                        "-Dcamus.sweeper.dest.dir=" + root.resolveSibling("elsewhere"))
                .expect(0);

        assertThat(Output.files(root.resolve("a/deduped")))
                .singleElement()
                .asString()
                .contains(hour + "/part-m-00000-");
        assertThat(lake.onlyFile(root.resolveSibling("elsewhere/a/all")))
                .content()
                .hasLineCount(2);
    }

    @Test
    void badSettingsAreReportedTogether() {
        lake.set("camus.sweeper.dest.subdir", "hourly")
                .set("a.camus.sweeper.avro.key.schema", "{")
                .set("camus.sweeper.clean.retention.days.topic.a", "week")
                .set("camus.sweeper.planner.class", "my.Planner");

        assertThat(lake.run("sweep").expect(2).err())
                .contains("the source directory itself", "expected an Avro record schema", "=week", "my.Planner");
        assertThat(root).isEmptyDirectory();
    }

    @Test
    void theReferencePageIsWhatTheSettingsSayAndTheSampleIsValid() throws IOException {
        ReferencePage.check(Path.of("../docs/reference/sweeper-configuration.md"), SweepSettings.CATALOG);

        Path sample = Files.writeString(
                root.resolve("all.properties"),
                Files.readString(Path.of("../conf/sweeper.properties")).replaceAll("(?m)^#(?=[a-z])", ""));
        assertThat(lake.run("sweep", "-P", sample.toString(), "-Dcamus.sweeper.source.dir=" + root)
                        .expect(0)
                        .err())
                .doesNotContain("warning");
    }
}
