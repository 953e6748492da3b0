package io.camus.etl;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.sun.net.httpserver.HttpServer;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class WaitingTest {
    @Test
    void aSmallPartitionWaitsWithItsHoursUntilItIsOldOrLarge(@TempDir Path root) throws IOException {
        TestJob job = new TestJob(root).recipe("fewer-files").set("camus.marker.grace.minutes", 180);
        String topic = job.topic("trickle", 2);
        job.produce(topic, 0, 1);
        job.produce(topic, 1, 1);
        job.run().expect(0);
        long through = completeThrough(job.run("--json"));

        job.produce(topic, 0, 20);
        String old = job.event(TestJob.TEN_O_CLOCK);
        job.send(List.of(new ProducerRecord<>(
                topic, 1, Instant.now().minusSeconds(31 * 60).toEpochMilli(), null, old.getBytes(UTF_8))));
        job.expected(topic).add(old);
        job.set("camus.marker.grace.minutes", 0);
        String waits = "Topic trickle waits for more data in 1 partition";
        for (String command : List.of("plan", "status")) {
            assertThat(job.run(command).expect(0).out()).contains(waits);
            assertThat(job.run(command, "--json")
                            .json()
                            .at("/waiting/0/partition/partition")
                            .toString())
                    .isEqualTo("0");
        }

        List<String> alerts = new CopyOnWriteArrayList<>();
        HttpServer hook = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
        hook.createContext("/", exchange -> {
            alerts.add(new String(exchange.getRequestBody().readAllBytes(), UTF_8));
            exchange.sendResponseHeaders(204, -1);
            exchange.close();
        });
        hook.start();
        try {
            TestJob.Result run = job.run(
                    "--json",
                    "-Dalert.webhook.url=http://127.0.0.1:" + hook.getAddress().getPort());
            assertThat(run.err()).contains(waits);
            assertThat(completeThrough(run)).isEqualTo(through);
        } finally {
            hook.stop(0);
        }
        assertThat(alerts).isEmpty();
        assertThat(job.lines(topic)).hasSize(3).contains(old);

        assertThat(completeThrough(job.set("camus.wait.min.bytes.trickle", 500).run("--json")))
                .isGreaterThan(through);
        job.assertExactlyOnce();
    }

    private static long completeThrough(TestJob.Result run) throws IOException {
        return run.expect(0).json().at("/topics/0/completeThrough").asLong();
    }
}
