package io.camus.example;

import static org.assertj.core.api.Assertions.assertThat;

import io.camus.example.fixture.ChildProcess;
import io.camus.example.fixture.InProcessJob;
import io.camus.example.fixture.LocalLoad;
import io.camus.example.fixture.LocalLoad.Stage;
import io.camus.example.fixture.NumberedTopic;
import io.camus.example.fixture.SharedServers;
import io.camus.example.fixture.StallingPartitioner;
import io.camus.testkit.EmbeddedKafka;
import io.camus.testkit.EmbeddedRegistry;
import io.camus.testkit.Output;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.stream.Stream;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileSystem;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** Reloads in real processes on local disk, killed and beside other commands. The sweep has no key, so a record that is taken twice stays twice. */
@ExtendWith(SharedServers.class)
class ReloadIT {
    private static final String SETTINGS = """
            camus.sweeper.dest.subdir=daily
            camus.sweeper.days.ago=1
            camus.sweeper.clean.retention.days.global=1
            camus.converters=none
            camus.converter.hash.fields=path
            camus.converter.hash.secret=Jefe
            """;

    /** The records from one number up to another, whose paths a wrong setting has hashed. */
    private record Spoiled(int from, int toExclusive) {}

    private final String topic = "reload-" + UUID.randomUUID();

    @TempDir
    Path directory;

    private LocalLoad load;
    /** Sets the scene and looks at it, without the cost of a JVM for each command. */
    private InProcessJob job;

    @BeforeEach
    void newLoad(EmbeddedKafka kafka, EmbeddedRegistry registry) throws IOException {
        load = new LocalLoad(kafka, registry, topic, directory, SETTINGS);
        job = new InProcessJob(directory, kafka, topic).setAll(directory.resolve("camus.properties"));
    }

    /** The spoiled records are swept, and share their first day with cleaned records and their last with unswept ones. */
    private Spoiled spoil() throws Exception {
        load.feed.produce(120);
        Stream.of("run", "sweep", "clean").forEach(command -> job.run(command).expect(0));
        int from = load.feed.size();
        load.feed.produce(1440);
        job.run("run", "-Dcamus.converters=hash").expect(0);
        job.run("sweep").expect(0);
        load.feed.produce(120);
        job.run("run").expect(0);
        return new Spoiled(from, from + 1440);
    }

    private ProcessBuilder reload(Spoiled spoiled, List<Object> options) throws IOException {
        List<Object> words = new ArrayList<>(options);
        words.addAll(List.of("--topic", topic, "--yes"));
        words.addAll(List.of(
                "--from", NumberedTopic.timeOf(spoiled.from()), "--to", NumberedTopic.timeOf(spoiled.toExclusive())));
        return load.command("reload", words);
    }

    private ChildProcess startTrapped(Spoiled spoiled) throws Exception {
        ChildProcess child = ChildProcess.start(
                reload(spoiled, StallingPartitioner.options(StallingPartitioner.Action.WAIT, topic, directory)));
        child.awaitUntil(() -> StallingPartitioner.arrivals(directory) > 0);
        return child;
    }

    @Test
    void othersGiveWayToAReloadThatReadsAndAKillThereChangesNothing() throws Exception {
        Spoiled spoiled = spoil();
        var before = Output.files(job.data().resolve(topic));
        try (ChildProcess reload = startTrapped(spoiled)) {
            assertThat(job.run("run").expect(75).err())
                    .contains("process " + reload.process().pid());
            for (String command : List.of("sweep", "clean")) {
                assertThat(job.run(command).expect(75).err()).contains("A reload is at work");
            }
            reload.process().destroyForcibly();
            reload.await().assertCode(137);
        }

        assertThat(job.run("sweep").expect(75).err()).contains("If that reload has died");
        job.run("run").expect(0);
        assertThat(Output.files(job.data().resolve(topic))).isEqualTo(before);
        job.run("sweep").expect(0);

        ChildProcess.run(reload(spoiled, List.of())).assertCode(0);
        assertMended();
    }

    /** Once it is published, a reload still has its days to sweep. */
    @ParameterizedTest
    @EnumSource(names = {"PUBLISHING", "PUBLISHED"})
    void theScheduledCommandsFinishAReloadThatIsKilledAfterItsCommit(Stage stage) throws Exception {
        Optional<Stage> reached = Optional.empty();
        for (int attempt = 0; attempt < 5 && !reached.equals(Optional.of(stage)); attempt++) {
            reached = load.kill(reload(spoil(), List.of()), stage, Duration.ofMillis(5));
        }
        assertThat(reached).contains(stage);

        assertNoSpoiledDayIsMarked();
        // The sources are the only correct copy until their days are swept again.
        job.run("clean").expect(75);
        job.run("run").expect(0);
        assertMended();
    }

    /** The sweeper and the cleaner are threads, which try far more often than processes could. */
    @Test
    void reloadsAreExactBesideAScheduledLoadASweeperAndACleaner() throws Exception {
        List<Spoiled> periods = List.of(spoil(), spoil());
        AtomicBoolean reloading = new AtomicBoolean(true);
        ExecutorService pool = Executors.newCachedThreadPool();
        try (ChildProcess scheduled = ChildProcess.start(load.command("run", List.of("--every", "1s")))) {
            List<Future<?>> others = new ArrayList<>();
            for (String command : List.of("sweep", "clean")) {
                others.add(repeat(pool, reloading, () -> {
                    InProcessJob.Result result = job.run(command);
                    assertThat(result.status()).as(result.err()).isIn(0, 75);
                }));
            }
            others.add(repeat(pool, reloading, () -> load.feed.produce(5)));
            try {
                for (Spoiled spoiled : periods) {
                    ChildProcess.run(reload(spoiled, List.of())).assertCode(0);
                }
            } finally {
                reloading.set(false);
                pool.shutdown();
            }
            for (Future<?> other : others) {
                other.get();
            }
            assertThat(scheduled.process().isAlive()).as(scheduled.err()).isTrue();
            scheduled.process().destroy();
            scheduled.await();
        }
        job.run("run").expect(0);
        assertMended();
    }

    private interface Step {
        void perform() throws Exception;
    }

    private static Future<?> repeat(ExecutorService pool, AtomicBoolean goesOn, Step step) {
        return pool.submit(() -> {
            while (goesOn.get()) {
                step.perform();
                Thread.sleep(100);
            }
            return null;
        });
    }

    private void assertNoSpoiledDayIsMarked() throws IOException {
        for (var file : Output.files(job.data().resolve(topic + "/daily"))) {
            Path swept = Path.of(file.toUri());
            if (Output.avroRecords(swept).stream()
                    .anyMatch(record -> !record.get("path").toString().startsWith("/"))) {
                assertThat(swept.resolveSibling("_SUCCESS")).doesNotExist();
            }
        }
    }

    private void assertMended() throws IOException {
        job.run("sweep").expect(0);
        job.run("clean").expect(0);
        load.feed.assertSweptOnce(FileSystem.getLocal(new Configuration()), directory);
        assertThat(Output.files(job.data().resolve(topic + "/daily")))
                .allSatisfy(file -> assertThat(Path.of(file.toUri()).resolveSibling("_SUCCESS"))
                        .exists());
        job.run("verify", "--deep").expect(0);
        assertThat(load.staged()).isEmpty();
    }
}
