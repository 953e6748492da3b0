package io.camus.etl.cli;

import io.camus.core.cli.Arguments;
import io.camus.core.cli.CommandRequest;
import io.camus.core.cli.Console;
import io.camus.etl.job.JobEnvironment;
import io.camus.etl.observe.metrics.MetricsListener;
import java.util.Optional;

/**
 * What a command was asked, and the job that it was asked of.
 *
 * @param listener takes the metrics of a run, if this process serves them
 */
record Invocation(CommandRequest request, JobEnvironment job, Optional<MetricsListener> listener) {
    Arguments arguments() {
        return request.arguments();
    }

    /** The word after the command's name, or its default; empty for a command that takes none. */
    String action() {
        return request.action();
    }

    Console console() {
        return job.console();
    }
}
