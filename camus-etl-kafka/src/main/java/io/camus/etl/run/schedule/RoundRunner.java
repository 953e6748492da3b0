package io.camus.etl.run.schedule;

import io.camus.core.ExitCode;
import io.camus.core.cli.Console;
import io.camus.core.cli.RequestFactory;
import io.camus.core.mapreduce.LocalRunnerMetrics;
import io.camus.etl.observe.metrics.MetricsListener;
import java.io.IOException;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.function.BooleanSupplier;
import org.apache.hadoop.fs.FSError;

/** The rounds of one job. Each is a whole run, which takes nothing from the one before. */
final class RoundRunner {
    /**
     * How a round ended.
     *
     * @param isAborted whether it never got as far as a report. One that only held a topic back must not slow the others.
     */
    record Outcome(ExitCode code, boolean isAborted) {}

    private final RequestFactory launch;
    private final List<String> files;
    private final Console console;
    private final SingleRun load;
    private final Optional<RoundBoard.Job> onBoard;
    private final Optional<MetricsListener> listener;
    private final FailedStartAlerter falseStarts;

    RoundRunner(
            RequestFactory launch,
            List<String> files,
            Console console,
            SingleRun load,
            Optional<RoundBoard.Job> onBoard) {
        this.launch = launch;
        this.files = files;
        this.console = console;
        this.load = load;
        this.onBoard = onBoard;
        this.listener = onBoard.map(MetricsListener.class::cast);
        this.falseStarts = new FailedStartAlerter(launch, console, listener);
    }

    Outcome once() {
        falseStarts.roundBegins();
        try {
            ExitCode code = launch.request(files, console, request -> {
                falseStarts.read(request.conf());
                return load.perform(request, falseStarts::started, listener);
            });
            return new Outcome(code, false);
        } catch (IOException | RuntimeException | FSError | LinkageError e) {
            ExitCode code = console.failure(e);
            falseStarts.failed(e);
            return new Outcome(code, code != ExitCode.BUSY);
        } finally {
            LocalRunnerMetrics.release();
        }
    }

    /** Repeats until cancelled, or no longer wanted. Bad settings in the first round of a lone job end it. */
    ExitCode repeat(RoundPacer pace, BooleanSupplier wanted) {
        int failures = 0;
        for (long round = 1; !launch.isCancelled() && wanted.getAsBoolean(); round++) {
            long began = System.nanoTime();
            Outcome outcome = once();
            if (round == 1 && files.isEmpty() && outcome.code() == ExitCode.USAGE) {
                return ExitCode.USAGE;
            }
            if (launch.isCancelled()) {
                break;
            }
            onBoard.ifPresent(job -> job.roundEnded(outcome.code()));
            failures = outcome.isAborted() ? failures + 1 : 0;
            Duration wait = pace.after(Duration.ofNanos(System.nanoTime() - began), failures);
            console.note(String.format(
                    Locale.ROOT,
                    "Round %d ended with code %d at %s. %s in %.1f s.",
                    round,
                    outcome.code().status(),
                    Instant.now().truncatedTo(ChronoUnit.SECONDS),
                    failures == 0 ? "The next begins" : "Backing off: the next begins",
                    wait.toMillis() / 1000.0));
            launch.pause(wait);
        }
        console.note("Stopped.");
        return ExitCode.OK;
    }
}
