package io.camus.etl.faults;

import static org.assertj.core.api.Assertions.assertThat;

import com.linkedin.camus.coders.CamusWrapper;
import com.linkedin.camus.etl.kafka.coders.JsonStringMessageDecoder;
import io.camus.etl.TestJob;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.locks.LockSupport;
import java.util.function.BooleanSupplier;

/** A JSON decoder that waits at its first record, so that a test can act in mid-pull. */
public final class PausingDecoder extends JsonStringMessageDecoder {
    private boolean passed;

    /** Runs the job with small fetches, and the action once it has begun to read. */
    static TestJob.Result runInterrupted(TestJob job, Runnable action) throws IOException {
        Path gate = Files.createTempDirectory(job.root(), "gate");
        CompletableFuture<TestJob.Result> run = CompletableFuture.supplyAsync(() -> job.run(
                "-Dgate=" + gate,
                "-Dkafka.fetch.buffer.size=1",
                "-Dmapred.map.tasks=1",
                "-Dcamus.message.decoder.class=" + PausingDecoder.class.getName()));
        try {
            await(() -> run.isDone() || Files.exists(gate.resolve("reached")));
            assertThat(run).isNotDone();
            action.run();
        } finally {
            Files.createFile(gate.resolve("open"));
        }
        return run.join();
    }

    public static void await(BooleanSupplier condition) {
        for (int tries = 0; !condition.getAsBoolean(); tries++) {
            assertThat(tries).as("tries while waiting").isLessThan(3000);
            LockSupport.parkNanos(20_000_000);
        }
    }

    @Override
    public CamusWrapper<String> decode(byte[] payload) {
        if (!passed) {
            Path gate = Path.of(props.getProperty("gate"));
            gate.resolve("reached").toFile().mkdir();
            await(() -> Files.exists(gate.resolve("open")));
            passed = true;
        }
        return super.decode(payload);
    }
}
