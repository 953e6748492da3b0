package io.camus.etl.cli;

import io.camus.core.CamusException;
import io.camus.core.ExitCode;
import io.camus.core.cli.Arguments;
import io.camus.core.cli.Console;
import io.camus.core.cli.Table;
import io.camus.core.ledger.RunLock;
import io.camus.etl.commit.Transaction;
import io.camus.etl.kafka.Cluster;
import io.camus.etl.model.Commit;
import io.camus.etl.model.Hold;
import io.camus.etl.model.PartitionId;
import io.camus.etl.model.Snapshot;
import io.camus.etl.plan.Setup;
import io.camus.etl.repair.OffsetTarget;
import io.camus.etl.repair.Reposition;
import io.camus.etl.settings.LoadCatalog;
import io.camus.etl.settings.OutputSettings;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import org.apache.hadoop.conf.Configuration;

/** Previews a move of positions and, with {@code --yes}, commits it. */
final class OffsetsSet {
    record Shown(boolean changed, List<Reposition.Move> moves) {}

    private final Invocation invocation;
    private final Arguments arguments;
    private final OffsetTarget target;
    private final Optional<String> topic;
    private final Optional<Integer> partition;

    OffsetsSet(Invocation invocation) {
        this.invocation = invocation;
        this.arguments = invocation.arguments();
        this.topic = arguments.value("topic");
        this.partition = arguments.number("partition");
        Configuration conf = topic.map(name -> LoadCatalog.CATALOG.forTopic(invocation.conf(), name))
                .orElse(invocation.conf());
        this.target = OffsetTarget.parse(
                arguments.value("to").orElseThrow(() -> CamusException.usage("'offsets set' needs --to. Try --help.")),
                OutputSettings.TIME_ZONE.from(conf).toTimeZone().toZoneId());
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
    }

    ExitCode run() throws IOException {
        // First without the lock, so that a mistake touches nothing.
        Reposition reposition = reposition(new Takeover(invocation).effective());
        if (arguments.has("yes")) {
            try (RunLock lock = invocation.lock()) {
                Transaction transaction = new Takeover(invocation).begin();
                reposition = reposition(transaction.base());
                invocation.commit(transaction, reposition.change());
            }
        }
        Console console = invocation.console();
        if (arguments.has("json")) {
            console.json(new Shown(arguments.has("yes"), reposition.moves()));
        } else {
            Table table = new Table("topic", "partition", "from", "to", "skipped", "loaded again");
            reposition
                    .moves()
                    .forEach(move -> table.add(
                            move.topic(),
                            move.partition(),
                            move.from() < 0 ? "-" : (Object) move.from(),
                            move.to(),
                            move.skipped(),
                            move.repeated()));
            console.result(table.toString());
        }
        if (reposition.moves().stream().anyMatch(move -> move.repeated() > 0 || move.from() < 0)) {
            console.note(
                    "Published files stay as they are: whatever they hold from the new offsets on will be there twice.");
        }
        console.note(
                arguments.has("yes")
                        ? "Done. The next run starts from these offsets."
                        : "Nothing was changed. Add --yes to make this change.");
        return ExitCode.OK;
    }

    private Reposition reposition(Commit last) {
        Configuration conf = invocation.conf();
        try (Cluster cluster = invocation.cluster()) {
            Snapshot snapshot = cluster.snapshot(
                    topic.<Predicate<String>>map(name -> name::equals).orElse(Setup.filter(conf)));
            if (!arguments.has("new-cluster")) {
                Setup.requireSameCluster(last, snapshot, conf);
            }
            Optional<Hold> undescribed = snapshot.unavailable().stream()
                    .filter(hold -> hold.partition() == Hold.WHOLE_TOPIC)
                    .findFirst();
            if (undescribed.isPresent()) {
                throw CamusException.failed("Topic " + undescribed.get().topic() + ": "
                        + undescribed.get().reason() + ". Nothing was changed.");
            } else if (snapshot.topics().isEmpty()) {
                throw CamusException.usage(
                        "Kafka has no topic " + topic.orElse("that the job loads") + ". Nothing was changed.");
            }
            List<PartitionId> chosen = Reposition.choose(snapshot, partition, target);
            Map<PartitionId, Long> atTime =
                    target instanceof OffsetTarget.Time time ? cluster.offsetsAt(chosen, time.time()) : Map.of();
            Map<PartitionId, Long> offsets = chosen.stream()
                    .collect(Collectors.toMap(id -> id, id -> Reposition.resolve(id, snapshot, target, atTime)));
            return Reposition.of(last, snapshot, offsets, invocation.clock().millis());
        }
    }
}
