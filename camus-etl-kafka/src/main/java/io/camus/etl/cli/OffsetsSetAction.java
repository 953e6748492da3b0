package io.camus.etl.cli;

import io.camus.core.CamusException;
import io.camus.core.ExitCode;
import io.camus.core.cli.Arguments;
import io.camus.core.cli.Console;
import io.camus.core.cli.Table;
import io.camus.core.layout.LayoutSettings;
import io.camus.etl.admin.offsets.OffsetSetter;
import io.camus.etl.run.plan.OffsetTarget;
import io.camus.etl.run.plan.PositionChange;
import io.camus.etl.settings.LoadCatalog;
import java.io.IOException;
import java.util.List;
import java.util.Optional;
import org.apache.hadoop.conf.Configuration;

/** Previews a move of positions and, with {@code --yes}, commits it. */
final class OffsetsSetAction {
    record Shown(boolean changed, List<PositionChange.Move> moves) {}

    private final Invocation invocation;
    private final Arguments arguments;

    OffsetsSetAction(Invocation invocation) {
        this.invocation = invocation;
        this.arguments = invocation.arguments();
    }

    private OffsetSetter.Request parse() {
        Optional<String> topic = arguments.value("topic");
        Optional<Integer> partition = arguments.number("partition");
        Configuration conf = topic.map(
                        name -> LoadCatalog.CATALOG.forTopic(invocation.job().conf(), name))
                .orElse(invocation.job().conf());
        OffsetTarget target = OffsetTarget.parse(
                arguments.value("to").orElseThrow(() -> CamusException.usage("'offsets set' needs --to. Try --help.")),
                LayoutSettings.TIME_ZONE.from(conf).toTimeZone().toZoneId());
        boolean byOffset = target instanceof OffsetTarget.Offset || target instanceof OffsetTarget.PerPartition;
        if (topic.isPresent() == arguments.has("all")) {
            throw CamusException.usage("'offsets set' needs either --topic NAME or --all.");
        } else if (topic.isEmpty() && (partition.isPresent() || byOffset)) {
            throw CamusException.usage("An offset or a partition belongs to one topic: use --topic, not --all.");
        } else if (topic.isPresent() && arguments.has("new-cluster")) {
            throw CamusException.usage("On a new cluster no saved offset holds: use --all, not --topic.");
        } else if (partition.isPresent() && target instanceof OffsetTarget.PerPartition) {
            throw CamusException.usage("--to already names the partitions: leave out --partition.");
        }
        return new OffsetSetter.Request(
                topic, partition, target, arguments.has("new-cluster"), arguments.has("allow-repeats"));
    }

    ExitCode run() throws IOException {
        OffsetSetter setter = new OffsetSetter(invocation.job(), parse());
        List<PositionChange.Move> moves = arguments.has("yes") ? setter.commit() : setter.preview();
        Console console = invocation.console();
        if (arguments.has("json")) {
            console.json(new Shown(arguments.has("yes"), moves));
        } else {
            Table table = new Table("topic", "partition", "from", "to", "skipped", "loaded again");
            moves.forEach(move -> table.add(
                    move.topic(),
                    move.partition(),
                    move.from() < 0 ? "-" : (Object) move.from(),
                    move.to(),
                    move.from() < 0 ? "unknown" : (Object) move.skipped(),
                    move.from() < 0 ? "unknown" : (Object) move.repeated()));
            console.result(table.toString());
        }
        if (moves.stream().anyMatch(move -> move.repeated() > 0 || move.from() < 0)) {
            console.note(
                    "Published files stay as they are: whatever they hold from the new offsets on will be there twice.");
        }
        console.note(
                arguments.has("yes")
                        ? "Done. The next run starts from these offsets."
                        : "Nothing was changed. Add --yes to make this change.");
        return ExitCode.OK;
    }
}
