package io.camus.etl.cli;

import io.camus.core.ExitCode;
import io.camus.core.cli.Command;
import io.camus.core.cli.Console;
import io.camus.etl.observe.report.RunReport;
import io.camus.etl.run.LoadRun;
import io.camus.etl.run.commit.GuardedLedger;
import java.io.IOException;
import java.util.List;
import org.apache.commons.cli.Option;

/** Loads what is new. */
final class RunCommand implements Command<Invocation> {
    @Override
    public String name() {
        return "run";
    }

    @Override
    public String summary() {
        return "load what is new in Kafka";
    }

    @Override
    public String help() {
        return """
                Usage: camus run -P FILE [OPTIONS]

                Loads what is new in Kafka, commits it and publishes it.

                  --json          print the result as JSON
                  --new-destination
                                  go on from the saved offsets, although a destination has changed
                  --every TIME    stay up and load again at this interval, such as 30s, 1m or 2h
                  --jobs DIR      run each .properties, .job or .pull file in DIR as a job of its own
                  --parallel N    with --jobs, how many jobs load at once (4)
                  --listen [ADDRESS:]PORT
                                  with --every, serve /metrics and /health; on loopback unless an address is given
                  --stalled-after TIME
                                  with --listen, fail /health if no round has ended for this long (the interval plus 1h)
                """;
    }

    @Override
    public List<Option> options() {
        return List.of(
                Command.flag("json"),
                Command.flag("new-destination"),
                Command.valued("every"),
                Command.valued("jobs"),
                Command.valued("parallel"),
                Command.valued("listen"),
                Command.valued("stalled-after"));
    }

    @Override
    public ExitCode run(Invocation invocation) throws IOException {
        RunReport report = new LoadRun(
                        invocation.job(),
                        invocation.arguments().has("new-destination")
                                ? GuardedLedger.OnNewDestination.ACCEPT
                                : GuardedLedger.OnNewDestination.REFUSE,
                        invocation.listener())
                .run();
        Console console = invocation.console();
        if (invocation.arguments().has("json")) {
            console.json(report);
        } else if (!report.topics().isEmpty()) {
            console.result(report.table());
        }
        report.notes().forEach(console::note);
        report.warnings().forEach(console::warning);
        report.attention().forEach(console::warning);
        report.failures().forEach(console::error);
        return report.exitCode();
    }
}
