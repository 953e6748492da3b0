package io.camus.etl.cli;

import io.camus.core.cli.Arguments;
import io.camus.core.cli.CommandRequest;
import io.camus.core.cli.Console;
import io.camus.etl.job.JobEnvironment;

/** What a command was asked, and the job that it was asked of. */
record Invocation(CommandRequest request, JobEnvironment job) {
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
