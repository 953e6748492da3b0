package io.camus.etl.run.schedule;

import io.camus.core.ExitCode;
import io.camus.core.cli.CommandRequest;
import io.camus.etl.observe.metrics.MetricsListener;
import java.io.IOException;
import java.util.Optional;

/** One run of the load job. */
public interface SingleRun {
    /** Checks the settings, calls {@code started} if they pass, and runs. From then on, it alerts by itself. */
    ExitCode perform(CommandRequest request, Runnable started, Optional<MetricsListener> listener) throws IOException;
}
