package com.linkedin.camus.etl.kafka;

import static java.util.concurrent.TimeUnit.MINUTES;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.linkedin.camus.coders.CamusWrapper;
import com.linkedin.camus.etl.kafka.coders.JsonStringMessageDecoder;
import io.camus.etl.TestJob;
import java.nio.file.Path;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.Future;
import java.util.concurrent.FutureTask;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Jobs that share a scheduler's JVM, caught while they read. */
class EmbeddingTest {
    private static final Map<String, Pause> PAUSES = new ConcurrentHashMap<>();

    private record Pause(CompletableFuture<Thread> reached, CountDownLatch resume) {}

    /** Waits at its topic's tenth record. */
    static final class PausingDecoder extends JsonStringMessageDecoder {
        private int seen;

        @Override
        public CamusWrapper<String> decode(byte[] payload) {
            Pause pause = PAUSES.get(topicName);
            if (++seen == 10) {
                pause.reached().complete(Thread.currentThread());
                try {
                    pause.resume().await();
                } catch (InterruptedException e) {
                    throw new IllegalStateException(e);
                }
            }
            return super.decode(payload);
        }
    }

    /** A job that has begun to read, and waits. */
    private record Paused(TestJob data, String topic, CamusJob job, Future<?> run, Thread task) {
        static Paused start(Path root, String zone) throws Exception {
            TestJob data = new TestJob(root)
                    .set("camus.message.decoder.class", PausingDecoder.class.getName())
                    .set("etl.default.timezone", zone);
            String topic = data.topic("events", 1);
            data.produce(topic, 0, 50);
            Pause pause = new Pause(new CompletableFuture<>(), new CountDownLatch(1));
            PAUSES.put(topic, pause);
            CamusJob job = new CamusJob(data.settings);
            FutureTask<?> run = new FutureTask<>(() -> {
                job.run();
                return null;
            });
            new Thread(run).start();
            return new Paused(data, topic, job, run, pause.reached().get(2, MINUTES));
        }

        void resume() {
            PAUSES.get(topic).resume().countDown();
        }
    }

    @TempDir
    Path directory;

    @AfterEach
    void resumeAll() {
        PAUSES.values().forEach(pause -> pause.resume().countDown());
    }

    @Test
    void twoJobsAtOnceKeepTheirOwnSettings() throws Exception {
        Paused london = Paused.start(directory.resolve("london"), "Europe/London");
        Paused tokyo = Paused.start(directory.resolve("tokyo"), "Asia/Tokyo");

        london.resume();
        london.run().get(2, MINUTES);
        tokyo.resume();
        tokyo.run().get(2, MINUTES);

        london.data().assertExactlyOnce();
        tokyo.data().assertExactlyOnce();
        assertThat(london.data().files(london.topic()))
                .singleElement()
                .asString()
                .startsWith("hourly/2026/03/10/10/");
        assertThat(tokyo.data().files(tokyo.topic())).singleElement().asString().startsWith("hourly/2026/03/10/19/");
    }

    @Test
    void cancellingStopsOneJobAndItsTaskAndLosesNothing() throws Exception {
        Paused cancelled = Paused.start(directory.resolve("cancelled"), "UTC");
        Paused other = Paused.start(directory.resolve("other"), "UTC");

        cancelled.job().cancel();

        assertThatThrownBy(() -> cancelled.run().get(2, MINUTES)).hasMessageContaining("exit code 1");
        cancelled.task().join(MINUTES.toMillis(2));
        assertThat(cancelled.task().isAlive()).isFalse();
        assertThat(cancelled.data().files(cancelled.topic())).isEmpty();

        other.resume();
        other.run().get(2, MINUTES);
        other.data().assertExactlyOnce();

        cancelled.resume();
        new CamusJob(cancelled.data().settings).run();
        cancelled.data().assertExactlyOnce();
        assertThat(cancelled.data().quarantined(cancelled.topic())).isEmpty();
    }
}
