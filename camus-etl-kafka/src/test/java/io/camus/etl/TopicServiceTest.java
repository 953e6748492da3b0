package io.camus.etl;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.sun.net.httpserver.HttpServer;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.stream.Collectors;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class TopicServiceTest {
    private static final int HANG = 0;

    private final HttpServer server = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
    private final List<String> requests = new CopyOnWriteArrayList<>();
    private final String url =
            "http://me:p%40ss+@127.0.0.1:" + server.getAddress().getPort() + "/list?token=hush";
    private volatile int status = 200;
    private volatile String reply = "";

    TopicServiceTest() throws IOException {
        server.createContext("/", exchange -> {
            requests.add(exchange.getRequestURI() + " "
                    + exchange.getRequestHeaders().getFirst("Authorization"));
            if (status != HANG) {
                exchange.getResponseHeaders().add("Location", "/elsewhere");
                exchange.sendResponseHeaders(status, 0);
                exchange.getResponseBody().write(reply.getBytes(UTF_8));
                exchange.close();
            }
        });
        server.start();
    }

    @AfterEach
    void stop() {
        server.stop(0);
    }

    private void list(String... topics) {
        reply = Arrays.stream(topics)
                .map(topic -> "\"%s\": {\"topics\": [\"%1$s\"]}".formatted(topic))
                .collect(Collectors.joining(",", "{\"streams\": {", "}}"));
    }

    @Test
    void eachRunLoadsWhatTheServiceThenLists(@TempDir Path root) throws IOException {
        TestJob job = new TestJob(root).recipe("topic-list").set("camus.topics.url", url);
        String edits = job.topic("wiki.edits.a", 1);
        String lookalike = job.topic("wiki.edits-a", 1);
        String outside = job.topic("outside-the-wiki", 1);
        List.of(edits, lookalike).forEach(topic -> job.produce(topic, 0, 3));
        job.send(outside, 0, "{}".getBytes(UTF_8));

        list(edits, outside, "wiki.absent");
        assertThat(job.run().expect(0).err()).contains("lists 1 topic that Kafka does not have", "wiki.absent");
        assertThat(job.lastCommit().topics()).containsOnlyKeys(edits);
        assertThat(requests).containsExactly("/list?token=hush Basic bWU6cEBzcys=");

        job.produce(edits, 0, 2);
        list(lookalike);
        assertThat(job.run().expect(0).err()).doesNotContain("gone from Kafka");
        assertThat(job.lines(edits)).hasSize(3);
        assertThat(job.run("status", "--json").expect(0).json().findValuesAsText("topic"))
                .containsOnly(lookalike);

        list(edits, lookalike);
        job.run().expect(0);
        job.assertExactlyOnce();
    }

    @Test
    void aServiceThatGivesNoListFailsTheRunAndKeepsItsSecret(@TempDir Path root) throws IOException {
        TestJob job = new TestJob(root)
                .set("camus.topics.url.file", Files.writeString(root.resolve("url"), url + "\n"))
                .set("eventstreamconfig.stream_names", "a");
        String topic = job.topic("a", 1);
        job.produce(topic, 0, 3);
        reply = "[\"" + topic + "\"]";
        assertThat(job.run().expect(0).err())
                .contains("eventstreamconfig.stream_names has no effect", "camus.topics.url");
        job.produce(topic, 0, 3);

        for (int code : List.of(503, 302, 206)) {
            status = code;
            assertRefused(job.run(), "HTTP " + code);
        }
        TestJob.Result shown = job.run("status");
        assertRefused(shown, "HTTP 206");
        assertThat(shown.out()).contains(topic);
        assertRefused(job.run("offsets", "set", "--all", "--to", "latest"), "HTTP 206");
        status = 200;
        reply = "bad token hush";
        assertRefused(job.run(), "not one whole JSON value");
        reply = "[\"" + topic + "\"]" + " ".repeat(16 << 20);
        assertRefused(job.run(), "larger than 16 MiB");
        status = HANG;
        assertRefused(job.run("-Dkafka.timeout.value=300"), "did not answer within 300 ms");
        assertThat(job.lines(topic)).hasSize(3);
    }

    private static void assertRefused(TestJob.Result result, String reason) {
        assertThat(result.expect(1).err() + result.out())
                .contains("camus.topics.url", reason)
                .doesNotContain("hush", "p%40ss", "\tat ");
    }

    @Test
    void settingsThatCannotWorkAreRefused(@TempDir Path root) {
        TestJob job = new TestJob(root);
        assertThat(job.run(
                                "-Dcamus.topics.url=" + url + " x",
                                "-Dcamus.topics.json.path=$.topics",
                                "-Dkafka.max.bytes.per.second=10",
                                "-Dcamus.wait.max.minutes=-1")
                        .expect(2)
                        .err())
                .contains("expected an http", "a slash before each step", "at least 1024", "camus.wait.max.minutes=-1")
                .doesNotContain("hush");
        assertThat(job.run("-Dcamus.topics.json.path=/topics").expect(2).err()).contains("camus.topics.url is not");
        assertThat(requests).isEmpty();
    }
}
