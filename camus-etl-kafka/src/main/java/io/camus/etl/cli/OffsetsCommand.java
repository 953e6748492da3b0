package io.camus.etl.cli;

import io.camus.core.CamusException;
import io.camus.core.ExitCode;
import io.camus.core.cli.Command;
import java.io.IOException;
import java.util.List;
import org.apache.commons.cli.Option;

/** Shows and sets positions. */
final class OffsetsCommand implements Command<Invocation> {
    @Override
    public String name() {
        return "offsets";
    }

    @Override
    public String summary() {
        return "show, set or rebuild the saved offsets, or exchange them with the original Camus";
    }

    @Override
    public String help() {
        return """
                Usage: camus offsets [show] -P FILE [--topic NAME] [OPTIONS]
                       camus offsets set -P FILE (--topic NAME [--partition N] | --all) --to WHERE [--yes]
                       camus offsets rebuild -P FILE [--yes]
                       camus offsets import -P FILE [--execution NAME] [--yes]
                       camus offsets export -P FILE [--yes]

                show    lists the next offset to read in each partition, beside what Kafka has, and the known gaps.
                set     shows what a move would skip or load again.
                rebuild finds the offsets of a lost or damaged ledger again, from the files.
                import  takes the offsets from the original Camus's newest execution.
                export  writes them as an execution that the original Camus goes on from.

                  --to WHERE      earliest, latest, an offset, offsets by partition (0:250,1:412), or a
                                  Kafka timestamp (2026-03-10T14:00Z; with no zone, etl.default.timezone)
                  --all           every topic that the job loads
                  --new-cluster   with --all: take kafka.brokers as the job's cluster from now on
                  --allow-repeats move back even over records that are swept, which are then there twice
                  --execution NAME
                                  import this execution instead of the newest, or none at all
                  --yes           make the change; without it, nothing changes
                  --json          print the result as JSON
                """;
    }

    @Override
    public List<Option> options() {
        return List.of(
                Command.valued("topic"),
                Command.valued("partition"),
                Command.valued("to"),
                Command.valued("execution"),
                Command.flag("all"),
                Command.flag("new-cluster"),
                Command.flag("allow-repeats"),
                Command.flag("yes"),
                Command.flag("json"));
    }

    @Override
    public List<String> actions() {
        return List.of("show", "set", "rebuild", "import", "export");
    }

    @Override
    public ExitCode run(Invocation invocation) throws IOException {
        String action = invocation.action();
        List<String> fitting = switch (action) {
            case "set" -> List.of("topic", "partition", "to", "all", "new-cluster", "allow-repeats", "yes", "json");
            case "import" -> List.of("execution", "yes", "json");
            case "export" -> List.of("yes");
            case "rebuild" -> List.of("yes", "json");
            default -> List.of("topic", "json");
        };
        for (Option option : options()) {
            if (invocation.arguments().has(option.getLongOpt()) && !fitting.contains(option.getLongOpt())) {
                throw CamusException.usage("--%s means nothing to 'offsets %s'. Nothing was changed. Try --help."
                        .formatted(option.getLongOpt(), action));
            }
        }
        return switch (action) {
            case "set" -> new OffsetsSetAction(invocation).run();
            case "rebuild" -> new OffsetsRebuildAction(invocation).run();
            case "import" -> new OffsetsImportAction(invocation).run();
            case "export" -> new OffsetsExportAction(invocation).run();
            default -> new OffsetsShowAction(invocation).run();
        };
    }
}
