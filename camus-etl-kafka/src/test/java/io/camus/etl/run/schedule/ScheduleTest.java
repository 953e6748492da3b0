package io.camus.etl.run.schedule;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import io.camus.core.cli.Console;
import io.camus.etl.TestJob;
import io.camus.etl.cli.LoadTool;
import io.camus.etl.observe.alerts.WebhookReceiver;
import io.camus.etl.settings.KafkaSettings;
import io.camus.testkit.EmbeddedKafka;
import io.camus.testkit.Output;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.PrintStream;
import java.io.Writer;
import java.lang.management.ManagementFactory;
import java.net.ConnectException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.List;
import java.util.Properties;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import javax.management.ObjectName;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

@Timeout(value = 5, unit = TimeUnit.MINUTES, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
class ScheduleTest {
    @TempDir
    Path root;

    /** A command that runs in the background. */
    private static final class Running implements AutoCloseable {
        private final ByteArrayOutputStream out = new ByteArrayOutputStream();
        private final ByteArrayOutputStream err = new ByteArrayOutputStream();
        private final LoadTool tool;
        private final CompletableFuture<Integer> status;

        Running(Properties settings, String... args) {
            tool = new LoadTool(
                    settings,
                    new Console(
                            new PrintStream(out, true, UTF_8), new PrintStream(err, true, UTF_8), Console.Style.PLAIN));
            status = CompletableFuture.supplyAsync(() -> tool.run(args), task -> new Thread(task).start());
        }

        String err() {
            return err.toString(UTF_8);
        }

        /** Waits until the text is printed that many more times. */
        void await(int times, String text) throws InterruptedException {
            int from = err().length();
            while (err().substring(from).split(Pattern.quote(text), -1).length <= times) {
                assertThat(status).as(err()).isNotDone();
                Thread.sleep(10);
            }
        }

        /** Where it says that it listens. */
        URI url() {
            return URI.create(err().replaceFirst("(?s).*?/health at (\\S+).*", "$1"));
        }

        HttpResponse<String> get(String path) throws IOException, InterruptedException {
            return HttpClient.newHttpClient()
                    .send(HttpRequest.newBuilder(url().resolve(path)).build(), HttpResponse.BodyHandlers.ofString());
        }

        Running expect(int code) {
            assertThat(status.join()).as(err()).isEqualTo(code);
            return this;
        }

        @Override
        public void close() {
            tool.close();
            expect(0);
        }
    }

    private Path jobs() throws IOException {
        return Files.createDirectories(root.resolve("jobs"));
    }

    private void save(TestJob job, String name) throws IOException {
        Path draft = root.resolve("draft");
        try (Writer writer = Files.newBufferedWriter(draft)) {
            job.settings.store(writer, null);
        }
        Files.move(draft, jobs().resolve(name), StandardCopyOption.ATOMIC_MOVE);
    }

    private TestJob jobWithRecords(String name) throws IOException {
        TestJob job = new TestJob(root.resolve(name));
        job.produce(job.topic("events", 1), 0, 3);
        save(job, name);
        return job;
    }

    private Running runJobs(String... more) throws IOException {
        return new Running(
                new Properties(),
                Stream.concat(Stream.of("run", "--jobs", jobs().toString()), Stream.of(more))
                        .toArray(String[]::new));
    }

    @Test
    void eachRoundIsARunOfItsOwnThatFindsNewTopicsAndLeavesNoMetricsBehind() throws Exception {
        TestJob job = new TestJob(root);
        job.produce(job.topic("first", 1), 0, 5);
        try (Running running = new Running(job.settings, "run", "--every", "50ms")) {
            running.await(1, "ended with code 0");
            String firstRun = job.lastCommit().run();
            job.produce(job.topic("second", 2), 1, 5);
            running.await(2, "ended with code 0");

            assertThat(job.lastCommit().run()).isNotEqualTo(firstRun);
        }
        job.assertExactlyOnce();
        assertThat(ManagementFactory.getPlatformMBeanServer().queryNames(new ObjectName("Hadoop:*"), null))
                .isNotEmpty()
                .noneMatch(bean -> bean.toString().contains("LocalJobRunner"));
    }

    @Test
    void aStopDoesNotWaitForTheNextRound() throws Exception {
        Running running = new Running(new TestJob(root).settings, "run", "--every", "24h");
        try (running) {
            running.await(1, "Round 1 ended");
        }
        assertThat(running.err()).endsWith("Stopped.\n").doesNotContain("Round 2", "error");
    }

    @Test
    void aClusterThatIsDownIsBackedOffFromWhileAnotherIsServed() throws Exception {
        TestJob healthy = jobWithRecords("healthy.job");
        try (EmbeddedKafka other = EmbeddedKafka.start()) {
            TestJob cutOff = new TestJob(root.resolve("other"), other).set(KafkaSettings.TIMEOUT.key(), 1000);
            cutOff.produce(cutOff.topic("events", 1), 0, 3);
            save(cutOff, "other.pull");
            other.stop();
            try (Running running = runJobs("--every", "200ms")) {
                running.await(1, "Backing off: the next begins in 2.0 s");
                running.await(1, "[healthy.job] Round");
                healthy.assertExactlyOnce();
                other.restart();
                while (!running.err().matches("(?s).*\\[other.pull] Round \\d+ ended with code 0.*")) {
                    running.await(1, "[other.pull] Round");
                }
                assertThat(running.err()).contains("Backing off: the next begins in 1.0 s");
            }
            cutOff.assertExactlyOnce();
        }
    }

    @Test
    void everyJobFileRunsAndABadOneStopsNoOther() throws Exception {
        List<TestJob> good = List.of(jobWithRecords("a.properties"), jobWithRecords("b.job"), jobWithRecords("c.pull"));
        for (String name : List.of("bad.job", "notes.txt", ".hidden.job")) {
            Files.writeString(jobs().resolve(name), "kafka.brokers=");
        }

        Running ran = runJobs("--json", "--parallel", "2").expect(2);

        for (TestJob job : good) {
            job.assertExactlyOnce();
        }
        assertThat(ran.err()).contains("[bad.job] error:").doesNotContain("notes.txt", "hidden");
        assertThat(new ObjectMapper()
                        .readerFor(JsonNode.class)
                        .<JsonNode>readValues(ran.out.toByteArray())
                        .readAll())
                .map(report -> report.get("job").asText() + " " + report.at("/result/topics/0/records"))
                .containsExactlyInAnyOrder("a.properties 3", "b.job 3", "c.pull 3");
    }

    @Test
    void aJobsFileWinsOverSharedSettings() throws Exception {
        TestJob job = new TestJob(root.resolve("job"));
        job.produce(job.topic("events", 1), 0, 3);
        save(job, "shared.txt");
        Files.writeString(jobs().resolve("own.job"), "etl.destination.path=" + root.resolve("elsewhere"));

        runJobs("-P", jobs().resolve("shared.txt").toString()).expect(0);

        assertThat(Output.lines(root.resolve("elsewhere").resolve(job.name("events"))))
                .hasSize(3);
    }

    @Test
    void twoJobsWithOneLedgerAreRefusedBeforeAnyRunsHoweverItIsSpelt() throws Exception {
        TestJob first = jobWithRecords("a.job");
        Path link = Files.createSymbolicLink(root.resolve("link"), Files.createDirectories(first.root()));
        save(
                new TestJob(root.resolve("b")).set("etl.execution.history.path", "file:" + link + "/exec/history/"),
                "b.job");

        assertThat(runJobs().expect(2).err()).contains("a.job and b.job would share the ledger");
        assertThat(runJobs("--every", "1s").expect(2).err()).contains("would share the ledger");
        assertThat(first.root()).isEmptyDirectory();
    }

    @Test
    void filesComeAndGoWhileTheProcessStaysUpButNoneTakesAnothersLedger() throws Exception {
        TestJob first = jobWithRecords("a.job");
        try (Running running = runJobs("--every", "100ms")) {
            running.await(1, "[a.job] Round");
            save(first, "copy.job");
            running.await(1, "[copy.job] error: a.job and copy.job would share the ledger");
            Files.delete(jobs().resolve("a.job"));
            running.await(1, "[a.job] Stopped.");
            first.produce(first.name("events"), 0, 3);
            running.await(2, "[copy.job] Nothing to read.");
        }
        first.assertExactlyOnce();
    }

    @Test
    void eachRoundThatFailsAlertsOnceEvenIfItsSettingsAreGone() throws Exception {
        try (WebhookReceiver hook = new WebhookReceiver();
                ServerSocket silent = new ServerSocket(0, 50, InetAddress.getLoopbackAddress())) {
            Path metrics = root.resolve("camus.prom");
            save(
                    new TestJob(root)
                            .set("kafka.brokers", "127.0.0.1:" + silent.getLocalPort())
                            .set(KafkaSettings.TIMEOUT.key(), 1000)
                            .set("alert.webhook.url", hook.url())
                            .set("metrics.prometheus.file", metrics),
                    "settings");
            Path settings = jobs().resolve("settings");
            Running running = new Running(new Properties(), "run", "--every", "10ms", "-P", settings.toString());
            try (running) {
                running.await(1, "ended with code 1");
                Files.delete(settings);
                running.await(1, "ended with code 2");
            }

            assertThat(hook.posts)
                    .map(post -> "ended with code " + post.body().get("exitCode"))
                    .isEqualTo(Pattern.compile("ended with code \\d")
                            .matcher(running.err())
                            .results()
                            .map(MatchResult::group)
                            .toList());
            assertThat(metrics).content().containsPattern("camus_run_exit_code\\{.*} 2");
        }
    }

    @Test
    void eachJobHasItsOwnMetricsAndAlertsUnderItsFilesName() throws Exception {
        jobWithRecords("good.job");
        save(new TestJob(root.resolve("bad")).set("kafka.max.pull.hrs", "soon"), "bad.job");

        assertThat(runJobs("-Dmetrics.prometheus.file=" + root.resolve("all.prom"))
                        .expect(2)
                        .err())
                .contains("bad.job and good.job would share the metrics file");
        try (WebhookReceiver hook = new WebhookReceiver()) {
            runJobs(
                            "-Dmetrics.prometheus.file=" + root + "/${camus.job.name}.prom",
                            "-Dalert.webhook.url=" + hook.url())
                    .expect(2);

            assertThat(hook.posts).map(post -> post.body().get("job").asText()).containsExactly("bad.job");
        }
        assertThat(root.resolve("good.job.prom")).content().contains("camus_run_exit_code{camus_job=\"good.job\"} 0");
        assertThat(root.resolve("bad.job.prom")).content().contains("camus_run_exit_code{camus_job=\"bad.job\"} 2");
    }

    @Test
    void thePortServesWhatTheFileHoldsOnLoopbackAndClosesWithTheProcess() throws Exception {
        TestJob job =
                new TestJob(root).set("camus.sweeper.dest.subdir", "daily").set("camus.sweeper.days.ago", 1);
        job.produce(job.topic("events", 1), 0, 3);
        job.run("run").expect(0);
        job.run("sweep").expect(0);
        Path file = root.resolve("camus.prom");
        job.set("metrics.prometheus.file", file).set("camus.job.name", "a \"b\" \\ c");

        Running running = new Running(job.settings, "run", "--every", "24h", "--listen", "0");
        try (running) {
            running.await(1, "Round 1 ended");

            HttpResponse<String> metrics = running.get("/metrics");
            assertThat(metrics.body())
                    .isEqualTo(Files.readString(file))
                    .contains("camus_topic_sweep_exit_code", "camus_job=\"a \\\"b\\\" \\\\ c\"");
            assertThat(metrics.headers().firstValue("Content-Type"))
                    .hasValue("text/plain; version=0.0.4; charset=utf-8");
            assertThat(running.get("/health").statusCode()).isEqualTo(200);
            assertThat(running.get("/healthy").statusCode()).isEqualTo(404);
            assertThat(InetAddress.getByName(running.url().getHost()).isLoopbackAddress())
                    .isTrue();
        }

        assertThatThrownBy(() -> running.get("/health")).isInstanceOf(ConnectException.class);
    }

    @Test
    void thePortTellsOfEachJobUntilItsFileIsGoneAndASilentClientHoldsUpNothing() throws Exception {
        jobWithRecords("good.job");
        save(new TestJob(root.resolve("bad")).set("kafka.max.pull.hrs", "hunter2"), "bad.job");

        try (Running running = runJobs("--every", "100ms", "--listen", "127.0.0.1:0")) {
            running.await(1, "[bad.job] Round");
            try (Socket silent =
                    new Socket(running.url().getHost(), running.url().getPort())) {
                silent.getOutputStream().write("GET /metrics HT".getBytes(UTF_8));
                running.await(2, "[good.job] Round");

                HttpResponse<String> health = running.get("/health");
                assertThat(health.statusCode()).isEqualTo(503);
                assertThat(health.body()).isEqualTo("[bad.job] The last round failed with code 2. The log says why.\n");
                assertThat(running.get("/metrics").body())
                        .containsOnlyOnce("# HELP camus_run_exit_code ")
                        .containsOnlyOnce("# TYPE camus_run_exit_code ")
                        .contains(
                                "camus_run_exit_code{camus_job=\"good.job\"} 0",
                                "camus_run_exit_code{camus_job=\"bad.job\"} 2",
                                "camus_topic_records{camus_job=\"good.job\"");
            }

            Files.delete(jobs().resolve("bad.job"));
            while (running.get("/health").statusCode() != 200) {
                running.await(1, "[good.job] Round");
            }
            assertThat(running.get("/metrics").body()).contains("good.job").doesNotContain("bad.job");
        }
    }

    @Test
    void aPortInUseAndJobsOfOneNameAreRefusedBeforeAnyRuns() throws Exception {
        TestJob first = jobWithRecords("a.job");
        jobWithRecords("b.job");

        try (ServerSocket taken = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
            assertThat(runJobs("--every", "1s", "--listen", Integer.toString(taken.getLocalPort()))
                            .expect(2)
                            .err())
                    .contains("--listen can't open", ":" + taken.getLocalPort(), "Choose a free port");
        }
        assertThat(runJobs("--every", "1s", "--listen", "0", "-Dcamus.job.name=same")
                        .expect(2)
                        .err())
                .contains("a.job and b.job would share the name same");
        assertThat(first.ledger()).doesNotExist();
    }

    @ParameterizedTest
    @CsvSource({
        "--listen 0, needs --every",
        "--every 1m --listen 65536, expected a port",
        "--every 1m --listen :80, expected a port",
        "--every 1m --stalled-after 5m, needs --listen",
        "--every 1m --listen 0 --stalled-after 60s, longer than --every",
        "--every 5, with its unit",
        "--every 0s, above zero",
        "--every 1m -Dkafka.max.pull.hrs=soon, kafka.max.pull.hrs",
        "--every 1m --new-destination, one run of one job",
        "--parallel 2, needs --jobs",
        "--jobs ROOT --parallel 0, above zero",
        "--jobs ROOT, holds no .properties",
        "--jobs ROOT/missing, not a readable directory"
    })
    void aMistakeEndsTheCommandAtOnce(String options, String message) {
        String[] args = Stream.of(options.split(" "))
                .map(word -> word.replace("ROOT", root.toString()))
                .toArray(String[]::new);

        assertThat(new TestJob(root).run(args).expect(2).err()).contains(message);
        assertThat(root).isEmptyDirectory();
    }
}
