package io.camus.etl.observe.upkeep;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import io.camus.etl.TestJob;
import io.camus.etl.admin.reload.ReloadDriver;
import io.camus.etl.admin.reload.ReloadLake;
import io.camus.etl.run.LoadRun;
import io.camus.etl.run.commit.GuardedLedger;
import java.io.IOException;
import java.net.DatagramPacket;
import java.net.DatagramSocket;
import java.net.InetAddress;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import org.apache.hadoop.fs.FileUtil;
import org.jsoup.Jsoup;
import org.jsoup.nodes.Document;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** What status and the metrics show after real sweeps, cleans and reloads. */
class UpkeepTest {
    private static final String RETENTION = "-Dcamus.sweeper.clean.retention.days.global=0";
    private static final String UNAWARE = "-Dcamus.sweeper.dest.subdir=";

    private final ReloadLake lake;
    private final TestJob job;

    UpkeepTest(@TempDir Path root) {
        lake = new ReloadLake(root);
        job = lake.job;
    }

    private JsonNode status(String topic) throws IOException {
        return job.run("status", "--json", "--topic", topic, UNAWARE)
                .expect(0)
                .json()
                .at("/topics/0");
    }

    private JsonNode status() throws IOException {
        return status(lake.topic);
    }

    /** The metrics of a further run, without the labels of the job and the topic. */
    private List<String> metrics() throws IOException {
        Path file = job.root().resolve("camus.prom");
        job.run("run", "-Dmetrics.prometheus.file=" + file, "-Dcamus.job.name=j", UNAWARE)
                .expect(0);
        return Files.readAllLines(file).stream()
                .filter(line -> line.contains("topic=\"" + lake.topic + "\""))
                .map(line -> line.replaceAll("^camus_topic_|camus_job=\"j\",|,?topic=\"[^\"]*\"|\\.0$", ""))
                .toList();
    }

    private Document page() throws IOException {
        Path file = job.root().resolve("status.html");
        job.run("status", "--html", file.toString()).expect(0);
        return Jsoup.parse(Files.readString(file));
    }

    private List<Path> notes() throws IOException {
        return lake.snapshot().keySet().stream()
                .filter(file -> file.toString().contains("/upkeep."))
                .toList();
    }

    @Test
    void aSweepAndACleanShowInEveryForm() throws IOException {
        job.produce(
                lake.topic,
                0,
                Collections.nCopies(
                        3, "{\"id\":-1,\"timestamp\":" + ReloadLake.at(10).toEpochMilli() + "}"));
        lake.load(0, 11, 34);
        long before = System.currentTimeMillis();
        job.run("sweep", "-Dcamus.sweeper.key.fields=id").expect(0);
        job.run("clean", RETENTION).expect(0);

        JsonNode upkeep = status().get("upkeep");
        assertThat(upkeep.at("/sweeps/0/outcome/time").asLong()).isGreaterThanOrEqualTo(before);
        assertThat(upkeep.at("/sweeps/0/merged"))
                .hasToString("{\"folders\":2,\"files\":3,\"records\":5,\"duplicates\":2}");
        assertThat(upkeep.at("/cleans/0/deleted/files").asInt()).isEqualTo(3);
        assertThat(job.run("status").expect(0).out())
                .containsPattern(lake.topic + " +daily +[-\\d :]+ ok +2026/03/11 +2 +3 +5 +2\n")
                .containsPattern(lake.topic + " +hourly +[-\\d :]+ ok +3 +\\d+ B +0 +0 B");
        assertThat(page().select("#sweeps tbody").text()).endsWith("ok 2026/03/11 2 3 5 2");
        assertThat(metrics())
                .contains(
                        "sweep_exit_code{directory=\"daily\"} 0",
                        "sweep_newest_folder_timestamp_seconds{directory=\"daily\"} "
                                + (double) ReloadLake.at(24).getEpochSecond(),
                        "sweep_merged_files{directory=\"daily\"} 3",
                        "sweep_duplicates{directory=\"daily\"} 2",
                        "clean_deleted_files{directory=\"hourly\"} 3",
                        "stale_folders{} 0");

        job.run("sweep").expect(0);
        assertThat(page().select("#sweeps tbody").text()).endsWith("ok 2026/03/11 0 0 0 0");
        job.run("clean", "-Dcamus.sweeper.clean.swept.retention.days=1").expect(0);
        assertThat(metrics())
                .contains("clean_deleted_files{directory=\"hourly\"} 0", "clean_expired_files{directory=\"hourly\"} 2");
    }

    @Test
    void statsdNamesTheDirectory() throws IOException {
        lake.load(0, 10, 11);
        job.run("sweep").expect(0);
        try (DatagramSocket statsd = new DatagramSocket(0, InetAddress.getLoopbackAddress())) {
            statsd.setSoTimeout(30_000);
            job.set("statsd.enabled", true).set("statsd.host", "127.0.0.1").set("statsd.port", statsd.getLocalPort());

            List<String> lines = new ArrayList<>();
            for (int left = metrics().size(); left > 0; ) {
                DatagramPacket packet = new DatagramPacket(new byte[1024], 1024);
                statsd.receive(packet);
                lines.add(new String(packet.getData(), 0, packet.getLength(), UTF_8));
                left -= lines.get(lines.size() - 1).startsWith("Camus.topic.") ? 1 : 0;
            }

            assertThat(lines).contains("Camus.topic." + lake.topic + ".daily.sweep_merged_files:2|g");
        }
    }

    @ParameterizedTest
    @CsvSource({
        "{topic}/dt={time:yyyy-MM-dd}/hour={time:HH}, own",
        "logs/{topic}/hourly/dt={time:yyyy-MM-dd}, data",
        "topic={topic}/hourly/dt={time:yyyy-MM-dd}, data",
        "dt={time:yyyy-MM-dd}/{time:HH}/{topic}, own"
    })
    void aDottedTopicIsFoundInAnyLayoutAndRoot(String template, String root) throws IOException {
        String topic = job.topic("page.views", 1);
        job.set("camus.path.template", template)
                .set("etl.destination.path." + topic, job.root().resolve(root));
        job.produce(topic, 0, 3);
        lake.load(0, 10);

        lake.sweepAndClean();

        JsonNode upkeep = status(topic).path("upkeep");
        assertThat(upkeep.at("/sweeps/0/newestFolder").asText()).startsWith("dt=2026-03-10");
        assertThat(upkeep.at("/sweeps/0/merged/records").asInt()).isEqualTo(3);
        assertThat(upkeep.at("/cleans/0/deleted/files").asInt()).isEqualTo(1);
        assertThat(status().at("/upkeep/sweeps/0/merged/records").asInt()).isEqualTo(1);
    }

    @Test
    void aFailureIsAConcernOfItsOwnTopicUntilItIsMendedAndStaysText() throws IOException {
        String other = job.topic("other", 1);
        job.produce(other, 0, 3);
        lake.load(0, 10);
        Path stray = Files.writeString(lake.path("hourly/<b>stray.json"), "{}");

        job.run("sweep", "--topic", lake.topic).expect(3);
        job.run("sweep", "--topic", other).expect(0);

        assertThat(status(other).at("/upkeep/sweeps/0/outcome/exitCode")).hasToString("0");
        assertThat(status().get("concerns").toString()).contains("The last sweep into daily ended with code 3");
        assertThat(page().select("#topics li").text()).contains("<b>stray.json");
        assertThat(metrics()).contains("sweep_exit_code{directory=\"daily\"} 3");

        Files.delete(stray);
        job.run("sweep").expect(0);
        assertThat(status().get("concerns")).isEmpty();
    }

    @Test
    void nothingShowsUntilACommandHasWorkedOnTheTopic() throws IOException {
        lake.load(0, 10);

        job.run("clean", RETENTION, "--dry-run").expect(0);
        job.run("clean").expect(0);

        assertThat(notes()).isEmpty();
        assertThat(status().has("upkeep")).isFalse();
        assertThat(page().select("#sweeps, #cleans")).isEmpty();
        assertThat(metrics()).isNotEmpty().noneMatch(line -> line.matches("(sweep|clean|stale|reload)_.*"));

        FileUtil.fullyDelete(job.root().resolve("data/_camus").toFile());
        job.run("sweep").expect(0);
        assertThat(notes()).isEmpty();
    }

    @Test
    void aCleanThatLacksItsConfirmationHasDeletedNothing() throws IOException {
        lake.load(0, 10);

        job.run("clean", RETENTION, UNAWARE).expect(3);

        assertThat(metrics())
                .contains("clean_exit_code{directory=\"hourly\"} 3", "clean_deleted_files{directory=\"hourly\"} 0");
    }

    @Test
    void aNoteThatCanNotBeWrittenOrReadIsOnlyAWarning() throws IOException {
        lake.load(0, 10);
        Path note = Files.createDirectory(job.root().resolve("data/_camus/upkeep.000000000001.note.json.gz"));

        assertThat(job.run("sweep").expect(0).err()).contains("warning: This run could not be noted");
        assertThat(lake.ids("daily")).isEqualTo(lake.allIds());

        Files.delete(note);
        Files.writeString(note, "damaged");
        assertThat(job.run("status").expect(0).err()).contains("warning: The last sweeps and cleans", "not shown");
        job.run("sweep").expect(0);
        assertThat(status().at("/upkeep/sweeps/0/newestFolder").asText()).isEqualTo("2026/03/10");
    }

    @Test
    void aRunLooksForSweepsOnlyIfItsMetricsGoSomewhere() throws IOException {
        lake.load(0, 10);
        job.run("sweep").expect(0);

        assertThat(pathsOfARun()).isNotEmpty().noneMatch(path -> path.contains("upkeep.") || path.contains("_sweep"));
        job.set("metrics.prometheus.file", job.root().resolve("camus.prom"));
        assertThat(pathsOfARun()).anyMatch(path -> path.contains("upkeep."));
    }

    private List<String> pathsOfARun() throws IOException {
        List<String> paths = new CopyOnWriteArrayList<>();
        ReloadDriver.drive(
                job,
                point -> paths.add(point.path().toString()),
                (request, environment) -> new LoadRun(environment, GuardedLedger.OnNewDestination.REFUSE).run());
        return paths;
    }

    @Test
    void aReloadThatDiesShowsAsUnfinishedAndThenAsStaleUntilASweep() throws IOException {
        lake.load(0, 10);
        job.run("sweep").expect(0);
        JsonNode swept = status().at("/upkeep/sweeps");

        new ReloadDriver(lake)
                .reload(ReloadDriver.killAfter(
                        1, point -> point.path().toString().matches(".*0-ledger.*commit.json.gz")));
        job.run("sweep").expect(75);

        assertThat(status().at("/upkeep/sweeps")).isEqualTo(swept);
        assertThat(status().get("concerns").toString()).contains("A reload has not finished");
        assertThat(metrics())
                .contains("reload_unfinished{} 0", "stale_folders{} 1", "records{} 0", "files{} 0", "late_records{} 0");
        assertThat(status().get("concerns").toString())
                .contains("1 swept folder", "daily/2026/03/10")
                .doesNotContain("not finished");

        job.run("sweep").expect(0);
        assertThat(status().get("concerns")).isEmpty();
    }

    @Test
    void aReloadLoadsNothingNewButMovesTheCountsOfItsHours() throws IOException {
        long now = System.currentTimeMillis();
        long hour = Duration.ofHours(1).toMillis();
        job.set("camus.marker.enabled", false).set("camus.message.timestamp.field", "wrong");
        job.produce(
                lake.topic,
                0,
                Collections.nCopies(2, "{\"wrong\":%d,\"right\":%d}".formatted(now - 9 * hour, now - 3 * hour)));
        job.run("run").expect(0);
        job.set("camus.message.timestamp.field", "right");

        job.run(
                        "reload",
                        "--topic",
                        lake.topic,
                        "--from",
                        Instant.ofEpochMilli(now / hour * hour - 10 * hour).toString(),
                        "--to",
                        Instant.ofEpochMilli(now / hour * hour).toString(),
                        "--yes")
                .expect(0);

        JsonNode status = job.run("status", "--json").expect(0).json();
        assertThat(status.get("runs"))
                .map(run -> run.get("kind").asText() + " " + run.get("written"))
                .containsExactly("LOAD 2", "RELOAD 0");
        assertThat(status.at("/topics/0/runs")).hasSize(1);
        assertThat(status.at("/topics/0/hours/recent"))
                .filteredOn(cell -> cell.get("records").asLong() != 0)
                .map(cell -> cell.get("start") + " " + cell.get("records"))
                .containsExactly((now / hour - 3) * hour + " 2");
        assertThat(page().select("#throughput .bars i")).hasSize(1);
        assertThat(metrics()).contains("records{} 0");

        // Once the load is pruned, there is nothing left for the correction to take away from.
        job.set("camus.ledger.retained.commits", 2).produce(lake.topic, 0, List.of("{\"right\":" + now + "}"));
        job.run("run").expect(0);
        assertThat(status().at("/hours/recent"))
                .map(cell -> cell.get("records").asLong())
                .containsOnly(0L, 1L, 2L);
    }
}
