package io.camus.etl.observe.completion;

import static org.assertj.core.api.Assertions.assertThat;

import io.camus.etl.TestJob;
import io.camus.etl.admin.reload.ReloadDriver;
import io.camus.etl.admin.reload.ReloadLake;
import io.camus.testkit.fault.FaultyStorage;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Instant;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class WaitTest {
    private final ReloadLake lake;
    private final TestJob job;

    WaitTest(@TempDir Path root) {
        lake = new ReloadLake(root);
        job = lake.job;
    }

    private TestJob.Result await(Object through, String timeout) {
        return job.run("wait", "--topic", lake.topic, "--through", through.toString(), "--timeout", timeout);
    }

    @Test
    void itReturnsOnceARunHasMadeThePeriodComplete() throws Exception {
        lake.send(0, 10);
        assertThat(await("2026-03-10T11:00", "300ms").expect(1).err()).contains("no period is complete yet");
        CompletableFuture<TestJob.Result> waiting =
                CompletableFuture.supplyAsync(() -> await("2026-03-10T11:00", "2m"));

        job.run("run").expect(0);

        assertThat(waiting.get().expect(0).out()).contains("complete through 2026-03-10T11:00Z");
        await(Instant.now().plusSeconds(3600), "0").expect(1);
    }

    @Test
    void aDateMeansTheEndOfItsDay() {
        lake.load(0, 10);

        assertThat(await("2026-03-10", "0").expect(0).out()).contains("2026-03-11T00:00Z");
    }

    @Test
    void aReloadThatHasNotFinishedHoldsItBack() throws IOException {
        lake.load(0, 10);
        new ReloadDriver(lake)
                .reload(ReloadDriver.killAfter(1, point -> point.operation() == FaultyStorage.Operation.MOVE));

        assertThat(await("2026-03-10", "0").expect(1).err()).contains("not yet published");
        job.run("run").expect(0);
        await("2026-03-10", "0").expect(0);
    }

    @Test
    void aTopicThatTheJobDoesNotLoadIsNotWaitedFor() {
        job.run("wait", "--topic", "other", "--through", "2026-03-10").expect(2);
    }
}
