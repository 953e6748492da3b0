package io.camus.etl.observe;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.JsonNode;
import com.icegreen.greenmail.util.GreenMail;
import com.icegreen.greenmail.util.ServerSetup;
import io.camus.core.CamusException;
import io.camus.core.cli.Console;
import io.camus.core.store.RunLock;
import io.camus.etl.Servers;
import io.camus.etl.TestJob;
import io.camus.etl.observe.alerts.WebhookReceiver;
import java.io.IOException;
import java.io.InputStream;
import java.net.DatagramPacket;
import java.net.DatagramSocket;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;
import javax.mail.internet.MimeMessage;
import org.apache.hadoop.conf.Configuration;
import org.apache.kafka.clients.admin.RecordsToDelete;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.TopicPartition;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class RunMonitorTest {
    @AutoClose
    private WebhookReceiver hook;

    @AutoClose("stop")
    private final GreenMail smtp = new GreenMail(new ServerSetup(0, "127.0.0.1", "smtp"));

    private TestJob job;
    private String topic;
    private Path metrics;

    @BeforeEach
    void setUp(@TempDir Path root) throws IOException {
        hook = new WebhookReceiver();
        metrics = root.resolve("metrics/camus.prom");
        job = new TestJob(root)
                .set("camus.job.name", "web \"logs\"")
                .set("alert.webhook.url", hook.url())
                .set("metrics.prometheus.file", metrics);
        topic = job.topic("page.views", 1);
    }

    private double gauge(String name) throws IOException {
        List<String> lines = Files.readAllLines(metrics).stream()
                .filter(line -> line.startsWith(name + "{"))
                .toList();
        assertThat(lines).as(Files.readString(metrics)).hasSize(1);
        return Double.parseDouble(lines.get(0).substring(lines.get(0).lastIndexOf(' ')));
    }

    private JsonNode onlyDigest() {
        assertThat(hook.posts).hasSize(1);
        return hook.posts.remove(0).body();
    }

    private static ServerSocket silentServer() throws IOException {
        return new ServerSocket(0, 50, InetAddress.getLoopbackAddress());
    }

    @Test
    void aGoodRunReplacesTheMetricsFileWholeAndAlertsNobody() throws IOException {
        job.produce(topic, 0, 3);
        assertThat(job.run("run").expect(0).err()).doesNotContain("warning");
        String first = Files.readString(metrics);
        assertThat(first)
                .contains("# TYPE camus_topic_records gauge\n")
                .contains("camus_topic_records{camus_job=\"web \\\"logs\\\"\",topic=\"" + topic + "\"} 3.0\n");
        assertThat(gauge("camus_run_exit_code")).isZero();

        try (InputStream reader = Files.newInputStream(metrics)) {
            job.run("run").expect(0);
            assertThat(new String(reader.readAllBytes(), UTF_8)).isEqualTo(first);
        }
        assertThat(gauge("camus_topic_records")).isZero();
        assertThat(metrics.getParent().toFile().list()).containsExactly("camus.prom");
        assertThat(hook.posts).isEmpty();
    }

    @Test
    void statsdGetsEachMetricAndNeedsNoReporter() throws IOException {
        try (DatagramSocket statsd = new DatagramSocket(0, InetAddress.getLoopbackAddress())) {
            statsd.setSoTimeout(30_000);
            job.set("statsd.enabled", true)
                    .set("statsd.host", "127.0.0.1")
                    .set("statsd.port", statsd.getLocalPort())
                    .set("statsd.prefix", "etl.web logs");
            job.produce(topic, 0, 1200);
            assertThat(job.run("run").expect(0).err()).doesNotContain("warning");

            long count = Files.readAllLines(metrics).stream()
                    .filter(line -> line.startsWith("camus_"))
                    .count();
            Map<String, String> gauges = new HashMap<>();
            for (int i = 0; i < count; i++) {
                DatagramPacket packet = new DatagramPacket(new byte[1024], 1024);
                statsd.receive(packet);
                String[] line = new String(packet.getData(), 0, packet.getLength(), UTF_8).split(":");
                assertThat(gauges.put(line[0], line[1])).isNull();
            }
            assertThat(gauges)
                    .containsEntry("etl.web_logs.run.exit_code", "0|g")
                    .containsEntry("etl.web_logs.topic." + job.name("page_views") + ".records", "1200|g");
        }
    }

    @Test
    void aGapAndAQuarantineShareOneDigestOnEachChannel() throws Exception {
        smtp.start();
        job.produce(topic, 0, 2);
        job.run("run").expect(0);
        job.produce(topic, 0, 5);
        job.send(topic, 0, "not JSON".getBytes(UTF_8));
        Servers.KAFKA
                .admin()
                .deleteRecords(Map.of(new TopicPartition(topic, 0), RecordsToDelete.beforeOffset(4)))
                .all()
                .get();
        try (WebhookReceiver slack = new WebhookReceiver();
                WebhookReceiver dingTalk = new WebhookReceiver()) {
            job.set("alert.slack.url", slack.url())
                    .set("alert.dingtalk.url", dingTalk.url())
                    .set("alert.dingtalk.secret", "SECsigning")
                    .set("alert.email.addresses", "oncall@example.com, data@example.com")
                    .set("alert.email.host", "127.0.0.1")
                    .set("alert.email.port", smtp.getSmtp().getPort())
                    .set("alert.email.sender", "etl@example.com")
                    .set("alert.email.subject", "Look at Camus");
            assertThat(job.run("run").expect(3).err()).doesNotContain("not delivered");

            JsonNode digest = onlyDigest();
            String text = digest.get("text").asText();
            assertThat(digest.get("exitCode").asInt()).isEqualTo(3);
            assertThat(digest.findValuesAsText("kind")).containsExactly("gap", "attention", "quarantine");
            assertThat(text).contains("Kafka deleted offsets 2 to 3", "quarantined 1 record");
            assertThat(slack.posts)
                    .singleElement()
                    .satisfies(
                            post -> assertThat(post.body().get("text").asText()).isEqualTo(text));
            assertThat(dingTalk.posts)
                    .singleElement()
                    .satisfies(post -> assertThat(post.uri().getQuery()).contains("&sign="));
            assertThat(smtp.getReceivedMessages()).as("one for each address").hasSize(2);
            MimeMessage mail = smtp.getReceivedMessages()[0];
            assertThat(mail.getSubject()).isEqualTo("Look at Camus");
            assertThat(mail.getFrom()[0]).hasToString("etl@example.com");
            assertThat(mail.getContent().toString().strip()).isEqualToNormalizingNewlines(text);
            assertThat(gauge("camus_run_gaps")).isEqualTo(1);
        }
    }

    @Test
    void aToleratedQuarantineAlertsUnlessSwitchedOffAndNoAddressMeansNoMail() throws IOException {
        try (ServerSocket relay = silentServer()) {
            job.set("etl.ignore.schema.errors", true)
                    .set("alert.email.host", "127.0.0.1")
                    .set("alert.email.port", relay.getLocalPort());
            job.produce(topic, 0, 1);
            job.send(topic, 0, "not JSON".getBytes(UTF_8));
            assertThat(job.run("run").expect(0).err()).doesNotContain("not delivered");
            assertThat(onlyDigest().findValuesAsText("kind")).containsExactly("quarantine");

            job.send(topic, 0, "not JSON".getBytes(UTF_8));
            job.produce(topic, 0, 1);
            job.set("alert.on.quarantine", false).run("run").expect(0);
            assertThat(hook.posts).isEmpty();
        }
    }

    @Test
    void auditCountsThatAreNotPostedAreInTheDigestUntilTheyAre() throws IOException {
        String audit = job.name("audit");
        Servers.KAFKA.createTopic(audit, 1, Map.of("cleanup.policy", "compact"));
        job.set("etl.run.tracking.post", true).set("camus.audit.topic", audit).produce(topic, 0, 3);
        job.run("run").expect(0);

        JsonNode digest = onlyDigest();
        assertThat(digest.findValuesAsText("kind")).containsExactly("warning");
        assertThat(digest.get("text").asText()).contains("not yet posted to " + audit);

        job.set("camus.audit.topic", job.topic("counts", 1)).run("run").expect(0);
        assertThat(hook.posts).isEmpty();
    }

    @Test
    void markersThatAQuarantineHoldsAreInEveryDigestUntilItIsAccepted() {
        job.send(topic, 0, "not JSON".getBytes(UTF_8));
        job.run("run").expect(3);
        assertThat(onlyDigest().findValuesAsText("kind")).doesNotContain("warning");

        job.run("run").expect(0);
        assertThat(onlyDigest().get("text").asText()).contains("no further hour is complete");

        job.run("replay", "accept", "--yes").expect(0);
        job.run("run").expect(0);
        assertThat(hook.posts).isEmpty();
    }

    @Test
    void alertsAndTheStatusAgreeOnWhichTopicIsFallingBehind() throws IOException {
        String slow = job.name("slow");
        String roomy = job.name("roomy");
        Servers.KAFKA.createTopic(
                slow,
                1,
                Map.of("retention.ms", Long.toString(Duration.ofDays(25).toMillis())));
        Servers.KAFKA.createTopic(roomy, 1, Map.of("retention.ms", "-1"));
        // A day apart, so that each run takes two.
        for (String name : List.of(slow, roomy)) {
            job.send(IntStream.range(0, 20)
                    .mapToObj(day -> Instant.now().minus(Duration.ofDays(20 - day)))
                    .map(time -> new ProducerRecord<byte[], byte[]>(
                            name, 0, time.toEpochMilli(), null, job.event(time).getBytes(UTF_8)))
                    .toList());
        }
        job.set("kafka.whitelist.topics", slow + "," + roomy)
                .set("kafka.max.pull.hrs", 1)
                .run("run")
                .expect(0);

        assertThat(onlyDigest().findValuesAsText("message"))
                .singleElement()
                .asString()
                .contains(slow + " is falling behind");
        assertThat(job.run("status", "--json").json().findValuesAsText("risk")).containsExactly("SAFE", "DANGER");
        job.set("kafka.whitelist.topics", slow);
        job.set("alert.on.topic.falling.behind", false).run("run").expect(0);
        assertThat(hook.posts).isEmpty();
        assertThat(gauge("camus_topic_partitions_behind")).isEqualTo(1);

        job.set("alert.on.topic.falling.behind", true)
                .set("kafka.max.pull.hrs", -1)
                .run("run")
                .expect(0);
        assertThat(hook.posts).isEmpty();
        assertThat(gauge("camus_topic_partitions_behind")).isZero();
    }

    @Test
    void markersThatTheQuarantineHoldsShowInEveryRunUntilTheyGoOn() throws IOException {
        job.produce(topic, 0, 900);
        job.send(topic, 0, "not JSON".getBytes(UTF_8));
        job.run("run").expect(3);
        assertThat(gauge("camus_topic_markers_held")).isEqualTo(1);
        hook.posts.clear();

        job.run("run").expect(0);
        assertThat(gauge("camus_topic_markers_held")).isEqualTo(1);
        assertThat(onlyDigest().toString()).contains("until its quarantine is replayed or accepted");

        job.run("replay", "accept", "--yes").expect(0);
        job.run("run").expect(0);
        assertThat(gauge("camus_topic_markers_held")).isZero();
        assertThat(hook.posts).isEmpty();
    }

    @Test
    void markersThatAnOpenTransactionHoldsShowInEveryRunAndInTheStatus() throws IOException {
        try (var producer = Servers.KAFKA.producer(Map.of("transactional.id", topic))) {
            producer.initTransactions();
            producer.beginTransaction();
            var unused = producer.send(
                    new ProducerRecord<>(topic, job.event(Instant.now()).getBytes(UTF_8)));
            producer.flush();
            for (int run = 0; run < 2; run++) {
                job.run("run").expect(0);
                assertThat(gauge("camus_topic_markers_held")).isEqualTo(1);
                assertThat(onlyDigest().toString()).contains("open transaction");
            }
            assertThat(job.run("status").expect(0).out()).contains("open transaction");
            producer.commitTransaction();
            // Returns only once the first transaction's end is in the log.
            producer.beginTransaction();
            unused = producer.send(
                    new ProducerRecord<>(topic, job.event(Instant.now()).getBytes(UTF_8)));
            producer.flush();
            job.run("run").expect(0);
            producer.abortTransaction();
        }
        assertThat(gauge("camus_topic_markers_held")).isZero();
        assertThat(hook.posts).isEmpty();
    }

    @Test
    void aRunThatCannotReachKafkaAlertsAndWritesItsMetrics() throws IOException {
        try (ServerSocket broker = silentServer()) {
            TestJob.Result result = job.set("kafka.brokers", "127.0.0.1:" + broker.getLocalPort())
                    .set("kafka.timeout.value", 300)
                    .run("run")
                    .expect(1);

            JsonNode digest = onlyDigest();
            assertThat(digest.findValuesAsText("kind")).containsExactly("failure");
            assertThat(result.err()).contains(digest.at("/findings/0/message").asText());
            assertThat(gauge("camus_run_exit_code")).isEqualTo(1);
        }
    }

    @Test
    void aRunThatGivesWayToAnotherSendsNothing() throws IOException {
        try (RunLock other = RunLock.acquire(
                new org.apache.hadoop.fs.Path(job.ledger().toUri()),
                "other",
                RunLock.MAX_AGE.from(new Configuration()),
                Clock.systemUTC(),
                new Configuration())) {
            job.run("run").expect(75);
        }

        assertThat(hook.posts).isEmpty();
        assertThat(metrics).doesNotExist();
    }

    @Test
    void aRunThatIsStoppedSendsNothing() {
        Configuration conf = new Configuration(false);
        conf.set("alert.webhook.url", hook.url().toString());
        for (boolean stopped : List.of(true, false)) {
            RunMonitor monitor =
                    new RunMonitor(conf, Console.system(), Clock.systemUTC(), "r1", () -> stopped, Optional.empty());

            assertThatThrownBy(() -> monitor.watch(() -> {
                        throw CamusException.stopped();
                    }))
                    .isInstanceOf(CamusException.class);
            assertThat(hook.posts).hasSize(stopped ? 0 : 1);
        }
    }

    @Test
    void channelsThatFailHarmNeitherTheDataNorEachOtherAndShowNoSecret() throws IOException {
        Files.createDirectories(metrics.resolve("in-the-way"));
        job.produce(topic, 0, 3);
        job.send(topic, 0, "not JSON".getBytes(UTF_8));
        try (ServerSocket silent = silentServer()) {
            hook.reply(404, "no page " + hook.url());
            job.set("etl.ignore.schema.errors", true)
                    .set("alert.timeout.ms", 1000)
                    .set("alert.slack.url", "http://127.0.0.1:" + silent.getLocalPort() + "/" + WebhookReceiver.TOKEN)
                    .set("alert.email.addresses", "oncall@example.com")
                    .set("alert.email.host", "127.0.0.1")
                    .set("alert.email.port", silent.getLocalPort());

            assertThat(job.run("run").expect(0).err())
                    .contains(
                            "Check metrics.prometheus.file",
                            "Check alert.webhook.url",
                            "Check alert.slack.url",
                            "Check alert.email.host")
                    .doesNotContain(WebhookReceiver.TOKEN);
        }
        job.assertExactlyOnce();
        assertThat(metrics.getParent().toFile().list()).containsExactly("camus.prom");
    }

    @Test
    void badSettingsAreRefusedWithoutShowingTheUrl() {
        job.set("alert.slack.url", "127.0.0.1/" + WebhookReceiver.TOKEN)
                .set("alert.dingtalk.url", hook.url() + " x")
                .set("metrics.prometheus.file", "hdfs:///camus.prom");

        assertThat(job.run("run").expect(2).err())
                .contains(
                        "alert.slack.url: expected an http",
                        "alert.dingtalk.url: expected an http",
                        "a file on this machine")
                .doesNotContain(WebhookReceiver.TOKEN);
    }
}
