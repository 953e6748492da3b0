package io.camus.etl.admin.reload;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import com.fasterxml.jackson.databind.JsonNode;
import io.camus.core.store.local.LocalStorage;
import io.camus.etl.Servers;
import io.camus.etl.TestJob;
import io.camus.etl.faults.PausingDecoder;
import io.camus.etl.model.AuditCount;
import io.camus.etl.run.commit.LoadLedger;
import io.camus.testkit.Output;
import io.camus.testkit.fault.FaultyStorage;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.kafka.clients.admin.OffsetSpec;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.TopicPartition;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ReloadTest {
    private final ReloadLake lake;
    private final TestJob job;

    ReloadTest(@TempDir Path root) {
        lake = new ReloadLake(root);
        job = lake.job;
    }

    @Test
    void aPreviewChangesNothingAndAReloadOnlyThePeriodsRanges() throws IOException {
        lake.load(0, 8, 9);
        lake.send(1, 9);
        List<Integer> spoiled = lake.load(0, 9, 10, 11);
        lake.load(0, 12);
        lake.dropSecrets();
        Map<Path, FileTime> before = lake.snapshot();

        JsonNode preview = lake.reload(10, 12, "--json").expect(0).json();
        assertThat(lake.snapshot()).isEqualTo(before);
        lake.reload(10, 12, "--yes").expect(0);

        assertThat(preview.get("ranges")).hasToString("[{\"partition\":0,\"from\":2,\"to\":5,\"records\":3}]");
        assertThat(lake.ids("hourly")).isEqualTo(lake.allIds());
        assertThat(lake.reloaded("hourly")).isEqualTo(spoiled);
        assertThat(lake.snapshot().keySet().stream()
                        .filter(before::containsKey)
                        .filter(file -> file.getFileName().toString().startsWith(lake.topic)))
                .hasSize(4);
        assertThat(lake.path("hourly/2026/03/10/10/_SUCCESS")).exists();
        lake.verify();
        lake.load(0, 13);
        assertThat(lake.ids("hourly")).isEqualTo(lake.allIds());
    }

    @Test
    void recordsWhoseTimeWasTheMistakeMoveAndTheirCountsAreCorrected() throws IOException {
        job.set("camus.message.timestamp.field", "other");
        lake.load(0, 10, 10, 11);
        job.run("sweep").expect(0);
        job.set("camus.message.timestamp.field", "timestamp");

        lake.reload(24, 48, "--yes").expect(0);
        job.run("sweep").expect(0);

        assertThat(List.of(lake.ids("hourly/2026/03/10"), lake.ids("daily/2026/03/10")))
                .containsOnly(lake.allIds());
        assertThat(lake.ids("hourly/2026/03/11")).isEmpty();
        assertThat(lake.path("daily/2026/03/11")).doesNotExist();
        assertThat(lake.path("hourly/2026/03/10/11/_SUCCESS")).exists();
        LoadLedger ledger = new LoadLedger(
                new LocalStorage(), new org.apache.hadoop.fs.Path(job.ledger().toUri()));
        assertThat(ledger.details(job.lastCommit()).audit())
                .extracting(AuditCount::start, AuditCount::count)
                .containsExactly(
                        tuple(ReloadLake.at(10).toEpochMilli(), 2L),
                                tuple(ReloadLake.at(11).toEpochMilli(), 1L),
                        tuple(ReloadLake.at(34).toEpochMilli(), -2L),
                                tuple(ReloadLake.at(35).toEpochMilli(), -1L));
        lake.verify();
    }

    @Test
    void recordsThatAFilterDroppedChooseTheirRangeToo() throws IOException {
        job.set("camus.converters", "filter")
                .set("camus.converter.filter.field", "secret")
                .set("camus.converter.filter.keep", "nothing");
        lake.load(0, 10, 11);
        job.set("camus.converters", "none");

        lake.reload(11, 12, "--yes").expect(0);

        assertThat(lake.ids("hourly")).isEqualTo(lake.allIds());
    }

    @Test
    void theQuarantineAndWhatWasReplayedFromItAreReplaced() throws IOException {
        job.set("camus.checks", "required").set("camus.check.required.fields", "absent");
        for (int hour = 10; hour < 12; hour++) {
            lake.send(0, hour);
            job.run("run").expect(3);
        }
        job.run("replay", "run", "-Dcamus.checks=none").expect(0);
        lake.send(0, 12);
        job.run("run").expect(3);
        job.set("camus.checks", "none");
        lake.dropSecrets();

        lake.reload(11, 13, "--yes").expect(0);
        job.run("replay", "run").expect(0);
        job.run("run").expect(0);

        assertThat(List.of(lake.ids("hourly"), lake.reloaded("hourly"))).containsOnly(lake.allIds());
        assertThat(job.quarantined(lake.topic)).isEmpty();
        assertThat(lake.path("hourly/2026/03/10/12/_SUCCESS")).exists();
        lake.verify();
    }

    @Test
    void aReloadIntoTheQuarantineLeavesTheMarkersDownUntilItIsReplayed() throws IOException {
        lake.load(0, 10);
        job.run("sweep").expect(0);

        lake.reload(10, 11, "--yes", "-Dcamus.message.timestamp.field=secret").expect(3);
        job.run("run");
        assertThat(lake.path("hourly/2026/03/10/10/_SUCCESS")).doesNotExist();
        assertThat(lake.path("daily/2026/03/10")).doesNotExist();
        job.run("replay", "run").expect(0);
        job.run("run").expect(0);

        assertThat(lake.ids("hourly")).isEqualTo(lake.allIds());
        assertThat(lake.path("hourly/2026/03/10/10/_SUCCESS")).exists();
    }

    @Test
    void recordsThatWereLoadedTwiceAreThereOnce() throws IOException {
        lake.load(0, 10, 10, 11);
        job.run("offsets", "set", "--topic", lake.topic, "--partition", "0", "--to", "1", "--yes")
                .expect(0);
        lake.load(0, 12);

        lake.reload(12, 13, "--yes").expect(0);

        assertThat(lake.ids("hourly")).isEqualTo(lake.allIds());
        lake.verify();
    }

    @Test
    void itReachesPastTheRetainedCommitsAndPastAnEarlierReload() throws IOException {
        job.set("camus.ledger.retained.commits", 2);
        List<Integer> first = lake.load(0, 1);
        lake.reload(1, 2, "--yes").expect(0);
        IntStream.range(2, 9).forEach(hour -> lake.load(0, hour));
        lake.dropSecrets();

        lake.reload(1, 2, "--yes").expect(0);

        assertThat(lake.ids("hourly")).isEqualTo(lake.allIds());
        assertThat(lake.reloaded("hourly")).isEqualTo(first);
        assertThat(job.ledger().toFile().list())
                .filteredOn(name -> name.endsWith("commit.json.gz"))
                .hasSize(2);
        lake.verify();
    }

    @Test
    void noRecordIsTooOldOrPastAPullLimit() throws IOException {
        lake.load(0, 1, 20);

        lake.reload(0, 24, "--yes", "-Dkafka.max.historical.days=1", "-Dkafka.max.pull.hrs=1")
                .expect(0);

        assertThat(lake.ids("hourly")).isEqualTo(lake.allIds());
    }

    @Test
    void itRefusesAndNamesWhatKafkaNoLongerHas() throws Exception {
        lake.load(0, 10, 10, 11);
        lake.load(0, 12);
        lake.expire(0, 1);
        Map<Path, FileTime> before = lake.snapshot();

        assertThat(lake.reload(11, 13, "--yes").expect(1).err())
                .contains("offsets 0 to 2 of partition 0", "begins at offset 1", "Nothing was changed");

        assertThat(lake.snapshot()).isEqualTo(before);
        lake.reload(12, 13, "--yes").expect(0);
    }

    @Test
    void itRefusesWhenCompactionHasTakenRecords(@TempDir Path root) throws Exception {
        ReloadLake compacted = new ReloadLake(
                root,
                Map.of(
                        "cleanup.policy",
                        "compact",
                        "segment.ms",
                        "3600000",
                        "min.cleanable.dirty.ratio",
                        "0",
                        "message.timestamp.after.max.ms",
                        "86400000"));
        compacted.load(0, 10, 11, 12);
        // Its timestamp closes the segment, which the cleaner may then compact.
        compacted.job.send(List.of(new ProducerRecord<>(
                compacted.topic, 0, System.currentTimeMillis() + 7_200_000, new byte[1], new byte[1])));
        TopicPartition partition = new TopicPartition(compacted.topic, 0);
        PausingDecoder.await(() -> Servers.KAFKA
                        .admin()
                        .listOffsets(Map.of(partition, OffsetSpec.forTimestamp(1)))
                        .partitionResult(partition)
                        .toCompletionStage()
                        .toCompletableFuture()
                        .join()
                        .offset()
                == 2);

        assertThat(List.of(compacted.reload(10, 11), compacted.reload(10, 11, "--yes")))
                .allSatisfy(result -> assertThat(result.expect(1).err())
                        .contains("held 3 records when they were loaded, and now hold 1"));

        assertThat(compacted.ids("hourly")).isEqualTo(compacted.allIds());
        compacted.job.run("sweep").expect(0);
    }

    @Test
    void itRefusesTheRangesOfALogThatWasReplaced() {
        lake.load(0, 10);
        Servers.KAFKA.deleteTopic(lake.topic);
        Servers.KAFKA.createTopic(lake.topic, 2);
        lake.send(0, 11);

        assertThat(lake.reload(10, 11, "--yes").expect(1).err()).contains("re-created");
        job.run("offsets", "set", "--topic", lake.topic, "--to", "earliest", "--yes")
                .expect(0);
        job.run("run").expect(0);
        assertThat(lake.reload(10, 11, "--yes").expect(1).err()).contains("re-created");
        lake.reload(11, 12, "--yes").expect(0);
    }

    @Test
    void aNewLogsFileIsNotTakenForTheCleanedOneWhoseNameItHas() throws IOException {
        lake.load(0, 10);
        lake.sweepAndClean();
        Servers.KAFKA.deleteTopic(lake.topic);
        Servers.KAFKA.createTopic(lake.topic, 2);
        lake.send(0, 10, 30);
        job.run("run").expect(3);

        lake.reload(30, 31, "--yes").expect(0);

        assertThat(lake.ids("daily")).containsExactly(0, 1);
        lake.verify();
    }

    @Test
    void aDayIsNotMadeAgainWithoutACleanedFileWhoseNameANewLogHasTaken() throws IOException {
        lake.load(0, 10);
        lake.sweepAndClean();
        Servers.KAFKA.deleteTopic(lake.topic);
        Servers.KAFKA.createTopic(lake.topic, 2);
        lake.send(0, 10, 30);
        job.run("run").expect(3);
        job.run("sweep").expect(0);

        assertThat(lake.reload(30, 31, "--yes").expect(1).err()).contains("re-created");

        assertThat(lake.ids("daily")).isEqualTo(lake.allIds());
    }

    @Test
    void aSweptDayIsMadeAgainWithTheKeyThatItWasSweptBy() throws IOException {
        List<Integer> early = lake.load(0, 8);
        List<Integer> spoiled = lake.load(0, 10);
        job.send(
                lake.topic,
                0,
                Output.lines(lake.path("hourly/2026/03/10/08")).get(0).getBytes(UTF_8));
        job.run("run").expect(0);
        job.run("sweep", "-Dcamus.sweeper.key.fields=id").expect(0);
        job.settings.remove("camus.sweeper.dest.subdir");
        lake.dropSecrets();

        assertThat(lake.reload(10, 11, "--yes").expect(0).out()).contains("Brought up to date");

        assertThat(lake.ids("daily")).containsExactly(early.get(0), spoiled.get(0));
        assertThat(lake.reloaded("daily")).isEqualTo(spoiled);
        assertThat(lake.path("daily/2026/03/10/_SUCCESS")).exists();
        lake.verify();
    }

    @Test
    void aCleanedDayIsSuppliedByKafkaThoughItsNeighboursAreGone() throws Exception {
        lake.load(0, 1);
        lake.load(0, 23, 24);
        lake.load(0, 30);
        lake.load(0, 47, 48);
        lake.sweepAndClean();
        lake.expire(0, 1);
        lake.dropSecrets();
        List<String> others = Stream.of("10", "12")
                .flatMap(day ->
                        Stream.of(lake.path("daily/2026/03/" + day).toFile().list()))
                .toList();

        for (int round = 0; round < 2; round++) {
            lake.reload(30, 31, "--yes").expect(0);
            lake.verify();
            lake.sweepAndClean();

            assertThat(lake.ids("daily")).isEqualTo(lake.allIds());
            assertThat(lake.reloaded("daily")).containsExactly(2, 3, 4);
        }
        assertThat(Stream.of("10", "12")
                        .flatMap(day -> Stream.of(
                                lake.path("daily/2026/03/" + day).toFile().list())))
                .containsExactlyElementsOf(others);
        assertThat(lake.reload(23, 24, "--yes").expect(1).err())
                .contains("daily/2026/03/10", "offsets 0 to 0 of partition 0");
        lake.verify();
    }

    @Test
    void aNeighbourWhoseRecordsNowFallElsewhereIsReplacedWhole() throws IOException {
        lake.load(0, 23, 24);
        lake.load(0, 30);
        lake.sweepAndClean();
        job.set("camus.message.timestamp.field", "other");

        lake.reload(30, 31, "--yes").expect(0);
        lake.sweepAndClean();

        assertThat(List.of(lake.ids("daily/2026/03/11"), lake.ids("daily/2026/03/12")))
                .containsExactly(List.of(0), List.of(1, 2));
        assertThat(lake.ids("daily")).isEqualTo(lake.allIds());
        lake.verify();
    }

    @Test
    void aNewLayoutTakesThePlaceOfTheOld() throws IOException {
        lake.load(0, 10, 11);
        job.run("sweep").expect(0);
        job.set("camus.path.template", "{topic}/hourly/s={field:secret}/dt={time:yyyy-MM-dd}/hour={time:HH}");

        lake.reload(0, 24, "--yes").expect(0);
        job.run("sweep").expect(0);

        assertThat(List.of(lake.ids("hourly/s=s"), lake.ids("daily"), lake.ids("daily/s=s/dt=2026-03-10")))
                .containsOnly(lake.allIds());
        assertThat(List.of(lake.path("hourly/2026"), lake.path("daily/2026"))).noneMatch(Files::exists);
        assertThat(lake.path("hourly/s=s/dt=2026-03-10/hour=10/_SUCCESS")).exists();
        lake.verify();
    }

    @Test
    void filesThatCanNotBeTakenAwayHoldTheNewOnesBack() throws IOException {
        lake.load(0, 10);
        lake.dropSecrets();
        ReloadDriver driver = new ReloadDriver(lake);

        driver.reload(point -> {
            if (point.operation() == FaultyStorage.Operation.MOVE
                    && point.moment() == FaultyStorage.Moment.BEFORE
                    && point.path().getName().equals("1")) {
                throw new IOException("refused");
            }
        });
        assertThat(lake.reloaded("hourly")).isEmpty();
        assertThat(lake.path("hourly/2026/03/10/10/_SUCCESS")).doesNotExist();
        job.run("sweep").expect(75);
        job.run("run").expect(0);

        assertThat(List.of(lake.ids("hourly"), lake.reloaded("hourly"))).containsOnly(lake.allIds());
        assertThat(lake.path("hourly/2026/03/10/10/_SUCCESS")).exists();
        job.run("sweep").expect(0);
        lake.verify();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
        --topic T --from 2026-03-10 | needs --to
        --topic T --from 2026-03-10 --to 2026-03-10 | must lie after
        --topic T --from yesterday --to 2026-03-10 | expected a time
        --topic other --from 2026-03-10 --to 2026-03-11 --yes | never loaded
        """)
    void aMistakeIsRefusedInWords(String options, String message) {
        lake.load(0, 10);

        assertThat(job.run(("reload " + options.replace("T", lake.topic)).split(" "))
                        .expect(2)
                        .err())
                .contains(message);
    }
}
