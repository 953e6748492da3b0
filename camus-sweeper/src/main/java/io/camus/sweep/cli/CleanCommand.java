package io.camus.sweep.cli;

import io.camus.core.ExitCode;
import io.camus.core.cli.Arguments;
import io.camus.core.cli.Command;
import io.camus.core.cli.CommandRequest;
import io.camus.core.cli.Table;
import io.camus.sweep.clean.CleanRun;
import io.camus.sweep.plan.TopicLoop;
import io.camus.sweep.settings.SweepSettings;
import java.io.IOException;
import java.util.List;
import java.util.Set;
import org.apache.commons.cli.Option;

/** Deletes source files that have passed their retention. */
final class CleanCommand implements Command<CommandRequest> {

    @Override
    public String name() {
        return "clean";
    }

    @Override
    public String summary() {
        return "delete source files and swept days that have passed their retention";
    }

    @Override
    public String help() {
        return """
                Usage: camus clean -P FILE [OPTIONS]

                Deletes the source days that are past camus.sweeper.clean.retention.days.*. With
                camus.sweeper.dest.subdir set, it deletes only files that a sweep has absorbed. Without it, records
                go for good, so it only lists until it has once been run with --yes.
                Swept days go once they are past camus.sweeper.clean.swept.retention.days.

                  --topic NAME    only this topic
                  --dry-run       list what would go, and change nothing
                  --yes           confirm, for this and later runs, that unswept files may be deleted;
                                  with a swept layout: this once, trust adopted directories to hold their sources
                  --json          print the result as JSON, with every path
                """;
    }

    @Override
    public List<Option> options() {
        return List.of(Command.valued("topic"), Command.flag("dry-run"), Command.flag("yes"), Command.flag("json"));
    }

    @Override
    public ExitCode run(CommandRequest request) throws IOException {
        Arguments arguments = request.arguments();
        boolean dryRun = request.arguments().has("dry-run") || SweepSettings.SIMULATE.from(request.conf());
        CleanRun.Consent consent = !arguments.has("yes")
                ? CleanRun.Consent.AS_BEFORE
                : arguments.has("topic") ? CleanRun.Consent.FOR_THESE_TOPICS : CleanRun.Consent.FOR_ALL_TOPICS;
        TopicLoop topics = new TopicLoop(request, arguments.value("topic"));
        CleanRun.Result result =
                new CleanRun(request, dryRun ? CleanRun.Mode.DRY_RUN : CleanRun.Mode.DELETE, consent, topics).run();
        Set<String> unconfirmed = result.unconfirmed();
        print(request, result.days(), dryRun ? "would go" : unconfirmed.isEmpty() ? "deleted" : "expired");
        if (!unconfirmed.isEmpty()) {
            topics.note(
                    ExitCode.ATTENTION,
                    "Nothing was deleted from %s: no swept layout is set (%s), so their records would be gone for good. If that is what you want, run this command once with --yes."
                            .formatted(String.join(", ", unconfirmed), SweepSettings.DEST_SUBDIR.key()));
        }
        return topics.code();
    }

    private static void print(CommandRequest request, List<CleanRun.ExpiredDay> rows, String fate) throws IOException {
        if (request.arguments().has("json")) {
            request.console().json(rows);
        } else if (rows.isEmpty()) {
            request.console()
                    .note("Nothing to clean: no day is past " + SweepSettings.RETENTION_DAYS.key()
                            + ", or its topic's own retention.");
        } else {
            Table table = new Table("topic", "day", "files " + fate, "bytes", "kept, not swept");
            rows.forEach(row -> table.add(
                    row.topic(),
                    row.day() + (row.swept() ? " (swept)" : ""),
                    row.files(),
                    new Table.Bytes(row.bytes()),
                    row.kept()));
            if (!fate.equals("deleted")) {
                rows.stream().flatMap(row -> row.paths().stream()).forEach(request.console()::result);
            }
            request.console().result(table.toString());
        }
    }
}
