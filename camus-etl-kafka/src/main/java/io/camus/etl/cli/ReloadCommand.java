package io.camus.etl.cli;

import io.camus.core.ExitCode;
import io.camus.core.cli.Command;
import io.camus.core.cli.Console;
import io.camus.etl.admin.reload.ReloadChoice;
import io.camus.etl.admin.reload.ReloadRun;
import io.camus.etl.model.TimeSpan;
import java.io.IOException;
import java.util.List;
import org.apache.commons.cli.Option;

/** Replaces what was loaded of a period. */
final class ReloadCommand implements Command<Invocation> {
    @Override
    public String name() {
        return "reload";
    }

    @Override
    public String summary() {
        return "read a period from Kafka again, and replace what was loaded";
    }

    @Override
    public String help() {
        return """
                Usage: camus reload -P FILE --topic NAME --from TIME --to TIME [--yes] [OPTIONS]

                Reads again every committed range that has a record of the period, through today's decoder,
                converters and layout, and replaces its files, its quarantine and the swept days that hold it.

                  --topic NAME    the topic
                  --from TIME     the first event time, as it was loaded: 2026-03-10T14:00Z or 2026-03-10;
                                  with no zone, etl.default.timezone
                  --to TIME       the period ends just before this
                  --yes           make the change; without it, nothing changes
                  --json          print the result as JSON, with every path
                """;
    }

    @Override
    public List<Option> options() {
        return List.of(
                Command.valued("topic"),
                Command.valued("from"),
                Command.valued("to"),
                Command.flag("yes"),
                Command.flag("json"));
    }

    @Override
    public ExitCode run(Invocation invocation) throws IOException {
        PeriodOptions options = new PeriodOptions(invocation, name());
        TimeSpan period = options.period();
        Console console = invocation.console();
        ReloadRun reload = new ReloadRun(
                invocation.request(), invocation.job(), options.topic(), ReloadChoice.of(period, console::warning));
        ReloadRun.Result result = invocation.arguments().has("yes")
                ? reload.commit()
                : new ReloadRun.Result(reload.preview(), ExitCode.OK);
        if (invocation.arguments().has("json")) {
            console.json(result.report());
        } else {
            ReloadView.print(result.report(), console);
        }
        if (result.report().isEmpty()) {
            console.note("Nothing to reload: no loaded record of %s has an event time %s."
                    .formatted(options.topic(), options.describe(period)));
        } else if (!result.report().changed()) {
            console.note("These ranges hold the records %s. Nothing was changed. Add --yes to reload them."
                    .formatted(options.describe(period)));
        }
        return result.code();
    }
}
