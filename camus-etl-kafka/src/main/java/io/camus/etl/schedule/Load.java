package io.camus.etl.schedule;

import io.camus.core.ExitCode;
import io.camus.core.cli.Request;
import java.io.IOException;

/** One run of the load job. */
public interface Load {
    /** Checks the settings, calls {@code started} if they pass, and runs. From then on, it alerts by itself. */
    ExitCode perform(Request request, Runnable started) throws IOException;
}
