package io.camus.etl;

import static org.assertj.core.api.Assertions.assertThat;

import com.linkedin.camus.etl.kafka.partitioner.BaseTimeBasedPartitioner;
import com.linkedin.camus.etl.kafka.partitioner.DailyPartitioner;
import com.linkedin.camus.etl.kafka.partitioner.TimeBasedPartitioner;
import io.camus.etl.admin.reload.ReloadLake;
import io.camus.testkit.Output;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Locale;
import org.apache.commons.lang3.ArrayUtils;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileUtil;
import org.joda.time.DateTimeZone;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Loads, sweeps, cleans and expiry in layouts other than Camus's own. The sweeper is never told the layout. */
class SweptLayoutsTest {
    private static final String RETENTION = "-Dcamus.sweeper.clean.retention.days.global=0";
    private static final String SWEPT_RETENTION = "-Dcamus.sweeper.clean.swept.retention.days=1";

    /** Names directories by a pattern that no setting holds. */
    public static final class ByOwnPattern extends BaseTimeBasedPartitioner {
        @Override
        public void setConf(Configuration conf) {
            super.setConf(conf);
            init(3_600_000, "'day='yyyyMMdd/'h'H", Locale.US, DateTimeZone.UTC);
        }
    }

    private final ReloadLake lake;
    private final TestJob job;

    SweptLayoutsTest(@TempDir Path root) {
        lake = new ReloadLake(root);
        job = lake.job;
    }

    private Path inData(String path) {
        return job.root().resolve("data").resolve(path.replace("<t>", lake.topic));
    }

    private List<Path> markersIn(Path directory) throws IOException {
        return lake.snapshot().keySet().stream()
                .filter(file -> file.startsWith(directory)
                        && file.endsWith("_SUCCESS")
                        && file.toString().matches(".*2026-?/?0?3.*"))
                .toList();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
        template | {topic}/hourly/s={field:secret}/dt={time:yyyy-MM-dd}/hour={time:HH} | <t>/hourly/s=s/dt=2026-03-10/hour=10 | <t>/daily/s=s/dt=2026-03-10
        template | {topic}/dt={time:yyyy-MM-dd}/hour={time:HH}/app={header:app} | <t>/dt=2026-03-10/hour=10 | daily/<t>/dt=2026-03-10/app=__HIVE_DEFAULT_PARTITION__
        template | hourly/{topic}/{time:yyyy-MM-dd'T'HH} | hourly/<t>/2026-03-10T10 | daily/<t>/2026-03-10
        template | topic={topic}/dt={time:yyyy-MM-dd} | topic=<t>/dt=2026-03-10 | _daily/topic=<t>/dt=2026-03-10
        template | dt={time:yyyy-MM-dd}/{time:HH}/{topic} | dt=2026-03-10/10/<t> | _daily/<t>/dt=2026-03-10/<t>
        template | {topic}/hourly/{time:yyyy/MM/dd/HH}/{field:secret} | <t>/hourly/2026/03/10/10 | <t>/daily/2026/03/10/s
        template | {topic}/s={field:secret}/hourly/{time:yyyy-MM-dd/HH} | <t>/s=s/hourly/2026-03-10/10 | <t>/s=s/daily/2026-03-10
        template | {topic}/raw/{time:yyyy-MM} | <t>/raw/2026-03 | <t>/daily/2026-03
        pattern | 'hourly/year='YYYY'/month='MM'/day='dd/HH | <t>/hourly/year=2026/month=03/day=10/10 | <t>/daily/year=2026/month=03/day=10
        plugin | | <t>/day=20260310/h10 | daily/<t>/day=20260310
        """)
    void aDayIsSweptCleanedReloadedAndExpired(String kind, String layout, String marked, String swept)
            throws IOException {
        switch (kind) {
            case "template" -> job.set("camus.path.template", layout);
            case "pattern" ->
                job.set("etl.partitioner.class", TimeBasedPartitioner.class.getName())
                        .set("etl.destination.path.topic.sub.dirformat", layout);
            default -> job.set("etl.partitioner.class", ByOwnPattern.class.getName());
        }
        String[] unaware = {
            "-Dcamus.path.template=", "-Detl.partitioner.class=", "-Detl.destination.path.topic.sub.dirformat="
        };
        lake.load(0, 10, 11);
        assertThat(inData(marked).resolve("_SUCCESS")).exists();

        job.run(ArrayUtils.addFirst(unaware, "sweep")).expect(0);
        job.run(ArrayUtils.addAll(new String[] {"clean", RETENTION}, unaware)).expect(0);
        assertThat(inData(marked)).doesNotExist();
        assertThat(ReloadLake.idsOf(Output.lines(inData(swept)).stream())).isEqualTo(lake.allIds());
        lake.verify();

        lake.load(1, 12);
        lake.reload(10, 11, "--yes").expect(0);
        assertThat(ReloadLake.idsOf(Output.lines(inData(swept)).stream())).isEqualTo(lake.allIds());
        assertThat(inData(swept).resolve("_SUCCESS")).exists();
        lake.verify();

        job.run("clean", RETENTION, SWEPT_RETENTION).expect(0);
        assertThat(inData(swept)).doesNotExist();
        assertThat(markersIn(inData(""))).isEmpty();
        lake.verify();
    }

    @Test
    void anExpiredDayIsNotMadeAgainFromItsSourcesOrALateRecord() throws IOException {
        lake.load(0, 10);
        lake.sweepAndClean();
        lake.load(0, 34);
        job.run("sweep").expect(0);

        assertThat(job.run("clean", SWEPT_RETENTION, "--dry-run").expect(0).out())
                .contains("2026/03/10 (swept)");
        assertThat(lake.ids("daily")).hasSize(2);
        job.run("clean", SWEPT_RETENTION).expect(0);
        lake.load(0, 11);
        job.run("sweep").expect(0);

        assertThat(lake.path("daily")).isEmptyDirectory();
        assertThat(lake.ids("hourly")).containsExactly(1, 2);
        lake.verify();
        assertThat(job.run("clean", RETENTION, SWEPT_RETENTION).expect(0).err()).doesNotContain("kept");
        assertThat(lake.ids("hourly")).isEmpty();
        lake.verify();
    }

    @Test
    void cleaningTheSweptDirectoryAsASourceExpiresItsDays() throws IOException {
        lake.load(0, 10);
        lake.sweepAndClean();

        job.run("clean", RETENTION, "-Dcamus.sweeper.source.subdir=daily", "-Dcamus.sweeper.dest.subdir=", "--yes")
                .expect(0);

        assertThat(lake.path("daily")).isEmptyDirectory();
        lake.verify();
    }

    @Test
    void aTopicIsFollowedToItsOwnRootAndItsOwnZone() throws IOException {
        Path root = job.root().resolve("own");
        job.set("etl.destination.path." + lake.topic, root).set("etl.default.timezone." + lake.topic, "Asia/Tokyo");
        Path neighbours = Files.createDirectories(root.resolve("other/hourly/2026/03/10/00"))
                .resolve("a.json");
        Files.writeString(neighbours, "{}");
        lake.load(0, 20);
        job.settings.keySet().removeIf(key -> key.toString().endsWith(lake.topic));

        lake.sweepAndClean();

        assertThat(Output.lines(root.resolve(lake.topic + "/daily/2026/03/11"))).hasSize(1);
        assertThat(Output.lines(root.resolve(lake.topic + "/hourly"))).isEmpty();
        assertThat(root.resolve("other").toFile().list()).containsExactly("hourly");
    }

    @Test
    void daysFromBeforeALayoutChangedAreStillSweptAndOtherFilesReported() throws IOException {
        lake.load(0, 10);
        job.set("camus.path.template", "{topic}/hourly/day={time:yyyy-MM-dd}");
        lake.load(0, 34);
        job.set("camus.path.template", "{topic}/hourly/dt={time:yyyy-MM-dd}");
        lake.load(0, 58);

        assertThat(List.of(
                        job.run("sweep").expect(3).err(),
                        job.run("clean", RETENTION).expect(3).err()))
                .allMatch(text -> text.contains("day=2026-03-11") && text.contains("does not fit"));

        assertThat(List.of(lake.ids("daily/2026/03/10"), lake.ids("hourly"), lake.ids("daily/dt=2026-03-12")))
                .containsExactly(List.of(0), List.of(1), List.of(2));
    }

    @Test
    void withoutANoteTheSettingsGiveTheLayoutAndWithoutEitherTheFilesAreReported() throws IOException {
        job.set("camus.path.template", "{topic}/dt={time:yyyy-MM-dd}");
        lake.load(0, 10);
        FileUtil.fullyDelete(inData("_camus").toFile());

        assertThat(job.run("sweep", "-Dcamus.path.template=").expect(3).err()).contains("is in no layout");
        job.run("sweep").expect(0);
        job.run("sweep").expect(0);

        assertThat(Output.lines(inData("daily/<t>/dt=2026-03-10"))).hasSize(1);
    }

    @ParameterizedTest
    @ValueSource(strings = {"", "logs."})
    void aNestedTopicIsKnownByItsOwnNameAndByItsPath(String prefix) throws IOException {
        Path root = job.root().resolve("own");
        job.set("camus.path.template", "logs/{topic}/hourly/dt={time:yyyy-MM-dd}")
                .set("etl.destination.path." + lake.topic, root);
        lake.load(0, 10);

        job.run("sweep", "--topic", prefix + lake.topic).expect(0);
        job.run("clean", RETENTION, "-Dcamus.sweeper.clean.retention.days.topic." + prefix + lake.topic + "=90000")
                .expect(0);
        job.run("clean", RETENTION, "-Dcamus.sweeper.blacklist=" + prefix + lake.topic)
                .expect(0);

        assertThat(Output.lines(root.resolve("logs"))).hasSize(2);
    }

    @Test
    void anotherProgramsTableInTheSameLayoutIsLeftAlone() throws IOException {
        job.set("camus.path.template", "{topic}/dt={time:yyyy-MM-dd}");
        Path foreign = Files.writeString(
                Files.createDirectories(inData("finance/dt=2026-03-10")).resolve("part-0.json"), "{}\n");
        lake.load(0, 10);

        lake.sweepAndClean();

        assertThat(foreign).exists();
        assertThat(inData("daily").toFile().list()).containsExactlyInAnyOrder(lake.topic, "_sweep");
    }

    @Test
    void aSweptDirectoryIsNotTakenForTheValueOfAField() throws IOException {
        lake.load(0, 10);
        lake.sweepAndClean();
        job.set("camus.path.template", "{topic}/{field:secret}/{time:yyyy/MM/dd}");
        lake.load(0, 11);

        job.run("clean", RETENTION, "-Dcamus.sweeper.dest.subdir=", "--yes").expect(0);

        assertThat(lake.ids("")).containsExactly(0);
    }

    @Test
    void expiryTakesNoDayThatALoadOrTheOriginalHasMadeUnasked() throws IOException {
        lake.load(0, 10);
        Path original = Files.writeString(
                Files.createDirectories(lake.path("daily/2026/03/01")).resolve("part-r-00000"), "{\"id\":900}\n");
        job.run("clean", SWEPT_RETENTION).expect(3);
        assertThat(original).exists();
        job.run("clean", SWEPT_RETENTION, "--yes").expect(0);
        job.set("etl.partitioner.class", DailyPartitioner.class.getName());
        lake.load(0, 34);

        job.run("clean", SWEPT_RETENTION, "--yes").expect(1);

        assertThat(lake.ids("daily")).containsExactly(1);
    }

    @Test
    void aSweptDayStaysOneWhenTheLayoutGetsAFurtherField() throws IOException {
        job.set("camus.path.template", "{topic}/hourly/dt={time:yyyy-MM-dd}/hour={time:HH}");
        lake.load(0, 10);
        job.run("sweep").expect(0);
        job.set("camus.path.template", "{topic}/hourly/dt={time:yyyy-MM-dd}/hour={time:HH}/s={field:secret}");
        lake.load(0, 11, 34);

        lake.sweepAndClean();

        assertThat(List.of(lake.ids("hourly"), lake.ids("daily/dt=2026-03-10"), lake.ids("daily/dt=2026-03-11/s=s")))
                .containsExactly(List.of(), List.of(0, 1), List.of(2));
    }

    @Test
    void theFilesOfAnEarlierSourceDirectoryAreReported() {
        job.set("camus.path.template", "{topic}/raw/dt={time:yyyy-MM-dd}");
        lake.load(0, 10);
        job.set("camus.path.template", "{topic}/hourly/dt={time:yyyy-MM-dd}");
        lake.load(0, 34);

        assertThat(job.run("sweep").expect(3).err()).contains("/raw/dt=2026-03-10/");
    }

    @Test
    void aDayThatExpiredByMistakeKeepsItsSourcesAndCanBeMadeAgain() throws IOException {
        lake.load(0, 10);
        job.run("sweep").expect(0);
        job.run("clean", SWEPT_RETENTION).expect(0);

        assertThat(job.run("clean", RETENTION, SWEPT_RETENTION + "00000")
                        .expect(0)
                        .err())
                .contains("kept");
        job.run("sweep", "--folder", "2026-03-10", "--rebuild").expect(0);
        lake.load(0, 11);
        lake.sweepAndClean();

        assertThat(List.of(lake.ids("hourly"), lake.ids("daily"))).containsExactly(List.of(), lake.allIds());
        lake.verify();
    }

    @Test
    void aLayoutWithoutADateIsReported() {
        job.set("camus.path.template", "{topic}/{field:secret}");
        lake.load(0, 10);

        assertThat(job.run("clean", RETENTION).expect(3).err()).contains("do not name a date");
    }

    @Test
    void aConfirmationForCamusOwnLayoutDeletesNothingInAnother() throws IOException {
        job.settings.remove("camus.sweeper.dest.subdir");
        lake.load(0, 10);
        job.run("clean", RETENTION, "--yes").expect(0);
        job.set("camus.path.template", "{topic}/hourly/dt={time:yyyy-MM-dd}");
        lake.load(0, 11);

        job.run("clean", RETENTION).expect(3);
        assertThat(lake.ids("hourly")).containsExactly(1);
        job.run("clean", RETENTION, "--yes").expect(0);
        assertThat(lake.ids("hourly")).isEmpty();
    }

    @Test
    void aDirectoryThatAFieldNamesIsMarkedOnlyOnceItsPeriodIsComplete() throws IOException {
        job.set("camus.path.template", "{topic}/s={field:secret}/{time:yyyy-MM-dd}")
                .set("camus.marker.grace.minutes", 5 * 24 * 60);
        int hour = (int) Duration.between(ReloadLake.DAY, Instant.now().minus(Duration.ofDays(3)))
                .toHours();
        lake.load(0, hour);
        Path directory = lake.path("s=s").resolve(ReloadLake.at(hour).toString().substring(0, 10));
        assertThat(directory.resolve("_SUCCESS")).doesNotExist();

        job.set("camus.marker.grace.minutes", 0).run("run").expect(0);

        assertThat(directory.resolve("_SUCCESS")).exists();
        assertThat(lake.path("").toFile().list()).containsExactly("s=s");
        assertThat(lake.path("s=s").toFile().list()).hasSize(1);
    }
}
