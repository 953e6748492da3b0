package io.camus.example;

import static org.assertj.core.api.Assertions.assertThat;

import io.camus.example.fixture.Child;
import io.camus.example.fixture.Feed;
import io.camus.example.fixture.HadoopCluster;
import io.camus.example.fixture.SharedServers;
import io.camus.example.fixture.Trap;
import io.camus.testkit.EmbeddedKafka;
import io.camus.testkit.EmbeddedRegistry;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.apache.hadoop.fs.SafeModeAction;
import org.apache.hadoop.yarn.api.records.ApplicationReport;
import org.apache.hadoop.yarn.api.records.YarnApplicationState;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInfo;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.api.io.TempDir;

/** The job jar on HDFS and YARN, with two topics in two tasks, of which one meets a fault. */
@ExtendWith(SharedServers.class)
class ClusterFaultsIT {
    /** For the runs that only finish the work: they need HDFS, but no containers. */
    private static final String LOCALLY = "-Dmapreduce.framework.name=local";

    @TempDir
    Path directory;

    private HadoopCluster cluster;
    private String name;
    private Feed healthy;
    private Feed troubled;
    private Path settings;

    @BeforeEach
    void produce(EmbeddedKafka kafka, EmbeddedRegistry registry, HadoopCluster shared, TestInfo test) throws Exception {
        cluster = shared;
        name = test.getTestMethod().orElseThrow().getName();
        healthy = Feed.avro(kafka, registry, name + "-healthy");
        troubled = Feed.avro(kafka, registry, name);
        // One record each, so that each topic is one range and each task has one topic.
        healthy.produce(1);
        troubled.produce(1);
        settings = Feed.settings(
                directory,
                kafka,
                registry,
                "/" + name,
                "camus.task.min.bytes=100000\ncamus.job.name=%1$s\nkafka.whitelist.topics=%1$s.*".formatted(name));
    }

    private ProcessBuilder job(Object... options) throws IOException {
        return cluster.hadoopJar(
                directory,
                Stream.concat(Stream.of(options), Stream.of("-P", settings)).toArray());
    }

    private ProcessBuilder trapped(Trap.Action action, Object... options) throws IOException {
        return job(Stream.concat(Trap.options(action, name, directory).stream(), Stream.of(options))
                .toArray());
    }

    /** Loads some more, so that a wrong position would show, and compares. */
    private void assertLoadedOnceAfterAnotherRun() throws Exception {
        healthy.produce(100);
        troubled.produce(100);
        Child.run(job(LOCALLY)).assertCode(0);
        healthy.assertLoadedOnce(cluster.fs(), "/" + name);
        troubled.assertLoadedOnce(cluster.fs(), "/" + name);
        assertThat(cluster.fs().globStatus(new org.apache.hadoop.fs.Path("/" + name + "/staging/*/*")))
                .isEmpty();
    }

    @Test
    void aTaskThatDiesOnEveryAttemptDoesNotStopTheOther() throws Exception {
        Child.Result result = Child.run(trapped(Trap.Action.DIE, "-Dmapreduce.map.maxattempts=1"))
                .assertCode(1);

        assertThat(result.err()).contains("Topic " + name + ", partition 0, is held");
        healthy.assertLoadedOnce(cluster.fs(), "/" + name);
        assertLoadedOnceAfterAnotherRun();
    }

    @Test
    void theFilesOfADeadAttemptAreLeftOutWhenItsRetrySucceeds() throws Exception {
        Child.run(trapped(Trap.Action.DIE_ONCE)).assertCode(0);

        assertThat(Trap.arrivals(directory)).isEqualTo(2);
        troubled.assertLoadedOnce(cluster.fs(), "/" + name);
        assertLoadedOnceAfterAnotherRun();
    }

    @Test
    void ofTwoAttemptsThatFinishSideBySideOneCounts() throws Exception {
        Child.run(trapped(
                        Trap.Action.MEET,
                        "-Dmapreduce.map.speculative=true",
                        "-Dmapreduce.task.progress-report.interval=500"))
                .assertCode(0);

        assertThat(Trap.arrivals(directory)).isEqualTo(2);
        troubled.assertLoadedOnce(cluster.fs(), "/" + name);
        assertLoadedOnceAfterAnotherRun();
    }

    @Test
    void aKilledDriversLockExpiresAndItsJobIsKilled() throws Exception {
        try (Child driver = Child.start(trapped(Trap.Action.WAIT))) {
            driver.awaitUntil(() -> Trap.arrivals(directory) > 0);
            assertThat(Child.run(job()).assertCode(75).err()).contains("has held the lock");
        }
        Child.Result next;
        try (AutoCloseable expired = cluster.expireLeases()) {
            next = Child.run(job()).assertCode(0);
        }

        assertThat(next.err()).contains("which an earlier run left behind");
        assertThat(cluster.applications(name))
                .extracting(ApplicationReport::getYarnApplicationState)
                .containsOnlyOnce(YarnApplicationState.KILLED);
        assertLoadedOnceAfterAnotherRun();
    }

    @Test
    void safeModeInMidRunOrAtTheStartFailsInWordsAndLosesNothing() throws Exception {
        try (Child run = Child.start(trapped(Trap.Action.WAIT, LOCALLY))) {
            run.awaitUntil(() -> Trap.arrivals(directory) > 0);
            cluster.fs().setSafeMode(SafeModeAction.ENTER);
            Trap.open(directory);

            for (Child.Result result : List.of(run.await(), Child.run(job()))) {
                assertThat(result.assertCode(1).err()).contains("safe mode").doesNotContain("\tat ");
            }
        } finally {
            cluster.fs().setSafeMode(SafeModeAction.LEAVE);
        }
        // The lock could not be given back in safe mode, so it has to expire.
        try (AutoCloseable expired = cluster.expireLeases()) {
            assertLoadedOnceAfterAnotherRun();
        }
        Child.run(job("verify", "--deep")).assertCode(0);
    }
}
