package io.camus.etl.cli;

import io.camus.core.CamusException;
import io.camus.core.ExitCode;
import io.camus.core.cli.Command;
import io.camus.core.cli.Console;
import io.camus.core.layout.LayoutSettings;
import io.camus.etl.observe.status.Status;
import io.camus.etl.observe.status.StatusPage;
import io.camus.etl.observe.status.StatusReader;
import io.camus.etl.observe.status.StatusText;
import java.io.IOException;
import java.time.ZoneId;
import java.util.List;
import java.util.Optional;
import org.apache.commons.cli.Option;

/** Prints how the job stands. */
final class StatusCommand implements Command<Invocation> {
    @Override
    public String name() {
        return "status";
    }

    @Override
    public String summary() {
        return "show lag, complete hours and trouble, by topic";
    }

    @Override
    public String help() {
        return """
                Usage: camus status -P FILE [OPTIONS]

                Shows for each topic its lag, how far it is complete, the danger from retention, its quarantine,
                gaps and late records; then the last runs. Changes nothing. If Kafka can't be reached, it shows
                what the ledger knows, and exits 1.

                  --topic TOPIC   only this topic
                  --json          print the result as JSON
                  --html FILE     also write a page with plots to this local file
                """;
    }

    @Override
    public List<Option> options() {
        return List.of(Command.valued("topic"), Command.flag("json"), Command.valued("html"));
    }

    @Override
    public ExitCode run(Invocation invocation) throws IOException {
        Console console = invocation.console();
        Optional<String> html = invocation.arguments().value("html");
        Optional<StatusPageFile> page =
                html.isPresent() ? Optional.of(StatusPageFile.of(html.get())) : Optional.empty();
        Optional<String> only = invocation.arguments().value("topic");
        ZoneId zone = LayoutSettings.TIME_ZONE
                .from(invocation.job().conf())
                .toTimeZone()
                .toZoneId();
        Status status = StatusReader.read(
                invocation.job(), topic -> only.map(topic::equals).orElse(true), zone);
        if (only.isPresent() && status.topics().isEmpty() && status.problems().isEmpty()) {
            throw CamusException.usage(
                    "--topic " + only.get() + ": this job has no such topic. Leave the option out to see them all.");
        }
        status.problems().forEach(console::error);
        if (invocation.arguments().has("json")) {
            console.json(status);
        } else {
            console.result(StatusText.of(status, zone));
        }
        if (page.isPresent()) {
            page.get().write(StatusPage.of(status, zone));
        }
        return status.problems().isEmpty() ? ExitCode.OK : ExitCode.FAILED;
    }
}
