package io.camus.etl.run.schedule;

import io.camus.core.Causes;
import io.camus.core.cli.CommandRequest;
import io.camus.core.cli.Console;
import io.camus.core.cli.RequestFactory;
import io.camus.etl.observe.RunMonitor;
import io.camus.etl.observe.metrics.MetricsListener;
import java.time.Clock;
import java.util.Optional;
import org.apache.hadoop.conf.Configuration;
import org.jspecify.annotations.Nullable;

/** Alerts on the rounds of one job that fail before their run starts: no scheduler sees their exit code. */
final class FailedStartAlerter {
    private final RequestFactory launch;
    private final Console console;
    private final Optional<MetricsListener> listener;
    private @Nullable Configuration lastRead;
    private @Nullable Configuration lastStarted;
    private boolean hasStarted;

    FailedStartAlerter(RequestFactory launch, Console console, Optional<MetricsListener> listener) {
        this.launch = launch;
        this.console = console;
        this.listener = listener;
    }

    void roundBegins() {
        hasStarted = false;
    }

    void read(Configuration conf) {
        lastRead = conf;
    }

    void started() {
        hasStarted = true;
        lastStarted = lastRead;
    }

    /** Prefers the settings that last worked, since the edit that broke the round may have broken its alerts too. */
    void failed(Throwable failure) {
        Configuration conf = lastStarted == null ? lastRead : lastStarted;
        if (hasStarted || conf == null) {
            return;
        }
        Clock clock = Clock.systemUTC();
        try {
            new RunMonitor(conf, console, clock, CommandRequest.newRunId(clock), launch::isCancelled, listener)
                    .failed(clock.instant(), failure);
        } catch (RuntimeException e) {
            console.warning("The alert was not delivered: " + Causes.describe(e));
        }
    }
}
