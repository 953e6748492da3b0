package io.camus.sweep.cli;

import io.camus.core.CamusException;
import io.camus.core.ExitCode;
import io.camus.core.cli.Arguments;
import io.camus.core.cli.Command;
import io.camus.core.cli.CommandRequest;
import io.camus.core.cli.Console;
import io.camus.core.cli.Table;
import io.camus.sweep.SweepRun;
import io.camus.sweep.plan.FolderState;
import io.camus.sweep.plan.TopicLoop;
import io.camus.sweep.swap.TopicSweeper;
import java.io.IOException;
import java.util.List;
import java.util.Set;
import org.apache.commons.cli.Option;

/** Merges small files into large ones, without their duplicates. */
final class SweepCommand implements Command<CommandRequest> {
    @Override
    public String name() {
        return "sweep";
    }

    @Override
    public String summary() {
        return "merge hourly files into daily ones, without duplicates";
    }

    @Override
    public String help() {
        return """
                Usage: camus sweep -P FILE [OPTIONS]

                Merges each ripe folder's files into a few large ones, and drops duplicates if a key is set.
                The source files stay until the clean command deletes them.

                  --topic NAME    only this topic
                  --folder PATH   only this folder, such as 2026/03/10, however old; 2026-03-10 means all of that day
                  --adopt         trust swept directories of the original Camus to hold the sources older than them
                  --rebuild       make such directories again from their sources, and keep the old ones aside
                  --json          print the result as JSON
                """;
    }

    @Override
    public List<Option> options() {
        return List.of(
                Command.valued("topic"),
                Command.valued("folder"),
                Command.flag("adopt"),
                Command.flag("rebuild"),
                Command.flag("json"));
    }

    @Override
    public ExitCode run(CommandRequest request) throws IOException {
        Arguments arguments = request.arguments();
        if (arguments.has("adopt") && arguments.has("rebuild")) {
            throw CamusException.usage("Choose one of --adopt and --rebuild.");
        }
        TopicSweeper.OnForeign onForeign = arguments.has("adopt")
                ? TopicSweeper.OnForeign.ADOPT
                : arguments.has("rebuild") ? TopicSweeper.OnForeign.REBUILD : TopicSweeper.OnForeign.REPORT;
        TopicLoop topics = new TopicLoop(request, arguments.value("topic"));
        List<TopicSweeper.Swept> swept = new SweepRun(
                        request,
                        arguments
                                .value("folder")
                                .map(name -> Set.of(name.replaceAll("^/|/$", "")))
                                .orElse(Set.of()),
                        onForeign)
                .run(topics);
        print(request, swept, topics.code());
        return topics.code();
    }

    private static void print(CommandRequest request, List<TopicSweeper.Swept> swept, ExitCode code)
            throws IOException {
        Console console = request.console();
        if (request.arguments().has("json")) {
            console.json(swept);
        } else if (!swept.isEmpty()) {
            Table table = new Table(
                    "topic", "folder", "files in", "records in", "records out", "duplicates", "files out", "bytes");
            swept.forEach(row -> table.add(
                    row.topic(),
                    row.folder(),
                    row.filesIn(),
                    row.recordsIn(),
                    row.recordsOut(),
                    row.duplicates(),
                    row.filesOut(),
                    new Table.Bytes(row.bytes())));
            console.result(table.toString());
        } else if (code == ExitCode.OK) {
            console.note("Nothing to sweep: no folder in the window has new files.");
        }
        for (TopicSweeper.Swept row : swept) {
            String folder = row.topic() + " " + row.folder();
            if (row.keyless() > 0) {
                console.note("%s: kept all %s whose key is null or missing, or is empty or its field's default."
                        .formatted(folder, Table.count(row.keyless(), "record")));
            }
            if (row.splitLines() > 0) {
                console.note("%s: kept %s as they are, since their files have records of several lines."
                        .formatted(folder, Table.count(row.splitLines(), "line")));
            }
            if (!row.complete()) {
                console.note(
                        "%s: no %s yet, since the load does not call the whole period complete. If it comes to, a later sweep adds the marker."
                                .formatted(folder, FolderState.MARKER));
            }
        }
    }
}
