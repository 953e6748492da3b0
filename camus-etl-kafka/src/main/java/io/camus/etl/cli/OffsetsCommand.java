package io.camus.etl.cli;

import io.camus.core.CamusException;
import io.camus.core.ExitCode;
import java.io.IOException;
import java.util.List;
import java.util.stream.Stream;
import org.apache.commons.cli.Option;

/** Shows and sets positions. */
final class OffsetsCommand implements Command {
    @Override
    public String name() {
        return "offsets";
    }

    @Override
    public String summary() {
        return "show the saved offsets, or set them";
    }

    @Override
    public String help() {
        return """
                Usage: camus offsets [show] -P FILE [--topic NAME] [OPTIONS]
                       camus offsets set -P FILE (--topic NAME [--partition N] | --all) --to WHERE [--yes]

                show  lists the next offset to read in each partition, beside what Kafka has, and the known gaps.
                set   shows what a move would skip or load again, and makes it only with --yes.

                  --to WHERE      earliest, latest, an offset, offsets by partition (0:250,1:412), or a
                                  Kafka timestamp (2026-03-10T14:00Z; with no zone, etl.default.timezone)
                  --all           every topic that the job loads
                  --new-cluster   with --all: take kafka.brokers as the job's cluster from now on
                  --yes           make the change
                  --json          print the result as JSON
                """;
    }

    @Override
    public List<Option> options() {
        return List.of(
                Command.valued("topic"),
                Command.valued("partition"),
                Command.valued("to"),
                Command.flag("all"),
                Command.flag("new-cluster"),
                Command.flag("yes"),
                Command.flag("json"));
    }

    @Override
    public List<String> actions() {
        return List.of("show", "set");
    }

    @Override
    public ExitCode run(Invocation invocation) throws IOException {
        if (invocation.action().equals("set")) {
            return new OffsetsSet(invocation).run();
        }
        if (Stream.of("to", "yes").anyMatch(invocation.arguments()::has)) {
            throw CamusException.usage("--to and --yes belong to 'offsets set'. Nothing was changed.");
        }
        return new OffsetsShow(invocation).run();
    }
}
