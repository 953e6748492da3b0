package io.camus.etl.cli;

import io.camus.core.CamusException;
import io.camus.core.ExitCode;
import io.camus.core.cli.Console;
import io.camus.core.cli.Table;
import io.camus.core.ledger.RunLock;
import io.camus.etl.commit.Transaction;
import io.camus.etl.kafka.Cluster;
import io.camus.etl.legacy.Executions;
import io.camus.etl.legacy.Import;
import io.camus.etl.model.Change;
import io.camus.etl.model.Commit;
import io.camus.etl.model.Details;
import io.camus.etl.model.PartitionId;
import io.camus.etl.model.Snapshot;
import io.camus.etl.model.TopicState;
import io.camus.etl.plan.Setup;
import io.camus.etl.report.Findings;
import io.camus.etl.settings.KafkaSettings;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;
import org.apache.hadoop.fs.Path;

/** Keeps the ledger and the original Camus's history from ever both being taken for the truth. */
record Takeover(Invocation invocation) {
    private Executions executions() {
        return new Executions(invocation.storage(), invocation.layout(), invocation.conf());
    }

    /**
     * The import that a job's first run makes unasked; nothing if the original has not run since {@code last}. Ends the
     * command if an operator has to decide.
     */
    Optional<Import> automatic(Commit last) throws IOException {
        Executions.Unseen unseen = executions().after(last);
        if (last.number() > 0
                || !unseen.unfinished().isEmpty()
                || unseen.finished().isEmpty()) {
            refuse(unseen);
            return Optional.empty();
        }
        String execution = unseen.finished().get();
        Import found = read(last, Optional.of(execution), execution);
        found.beyond().keySet().stream()
                .filter(id -> invocation.selection().fetchFilter().test(id.topic()))
                .findFirst()
                .ifPresent(id -> {
                    throw CamusException.failed(
                            "The Camus execution %s has offset %d for %s, which is beyond the end of that log. Either %s names another cluster, or the topic was re-created. Nothing was changed. Correct the address, or run 'offsets import' for the other topics and then 'offsets set' for this one."
                                    .formatted(execution, found.beyond().get(id), id, KafkaSettings.BROKERS.key()));
                });
        return Optional.of(found);
    }

    /** The state that a run would start from. */
    Commit effective() throws IOException {
        Commit last = invocation.last();
        return automatic(last)
                .map(Import::change)
                .map(change -> new Commit(
                        1,
                        "",
                        "",
                        change.kind(),
                        0,
                        change.clusterId(),
                        "",
                        Map.of(),
                        change.camusExecution().orElseThrow(),
                        change.topics(),
                        last.complete(),
                        List.of(),
                        List.of()))
                .orElse(last);
    }

    /** Begins a transaction on a ledger that accounts for all that the original did, importing that first if need be. */
    Transaction begin() throws IOException {
        Transaction transaction = invocation.begin();
        Optional<Import> first = automatic(transaction.base());
        if (first.isEmpty()) {
            return transaction;
        }
        invocation.commit(transaction, first.get().change());
        invocation
                .console()
                .note(
                        "Imported the offsets of %s from the Camus execution %s, which stays as it is. From now on they are kept in %s."
                                .formatted(
                                        Table.count(first.get().moves().size(), "partition"),
                                        first.get().change().camusExecution().orElseThrow(),
                                        invocation.layout().ledger()));
        return invocation.begin();
    }

    private void refuse(Executions.Unseen unseen) {
        if (!unseen.unfinished().isEmpty()) {
            throw CamusException.failed(
                    "The Camus execution %s never finished, and may have published files without saving their offsets. Nothing was changed. If it is still running, wait for it and stop its schedule. Otherwise run 'offsets import', which looks for such files."
                            .formatted(new Path(
                                    invocation.layout().base(), unseen.newest().orElseThrow())));
        } else if (unseen.finished().isPresent()) {
            throw CamusException.failed(
                    "The original Camus has run since this job last did: %s. Going on from the ledger would repeat its records, so nothing was changed. Stop its schedule, and run 'offsets import'."
                            .formatted(new Path(
                                    invocation.layout().history(),
                                    unseen.finished().get())));
        }
    }

    private Import read(Commit last, Optional<String> execution, String seen) {
        Map<PartitionId, Long> offsets = execution.map(executions()::offsets).orElse(Map.of());
        Set<String> topics = offsets.keySet().stream().map(PartitionId::topic).collect(Collectors.toSet());
        try (Cluster cluster = invocation.cluster()) {
            Snapshot snapshot = cluster.snapshot(topics::contains);
            Setup.requireSameCluster(last, snapshot, invocation.conf());
            // An offset that can't be checked against its log can't be trusted.
            Findings.holds(snapshot.unavailable().stream()
                            .filter(hold -> invocation.selection().fetchFilter().test(hold.topic()))
                            .toList())
                    .stream()
                    .findFirst()
                    .ifPresent(hold -> {
                        throw CamusException.failed("The original Camus's offsets can't be imported yet. " + hold);
                    });
            return Import.of(last, snapshot, offsets, seen, invocation.clock().millis());
        }
    }

    /** Previews an import and, with {@code --yes}, commits it. */
    ExitCode importOnRequest() throws IOException {
        Console console = invocation.console();
        if (!invocation.arguments().has("yes")) {
            preview(invocation.last())
                    .ifPresent(found -> console.note("Nothing was changed. Add --yes to import these offsets."));
            return ExitCode.OK;
        }
        try (RunLock lock = invocation.lock()) {
            Transaction transaction = invocation.begin();
            Optional<Import> found = preview(transaction.base());
            if (found.isPresent()) {
                invocation.commit(transaction, found.get().change());
                console.note("Done. The next run starts from these offsets.");
            }
        }
        return ExitCode.OK;
    }

    private Optional<Import> preview(Commit last) throws IOException {
        Console console = invocation.console();
        Executions.Unseen unseen = executions().after(last);
        if (unseen.newest().isEmpty()) {
            console.note("The original Camus has no execution that the ledger does not account for.");
            return Optional.empty();
        }
        Optional<String> execution = invocation
                .arguments()
                .value("execution")
                .or(unseen::finished)
                .filter(name -> !name.equals("none"))
                .map(executions()::nameIn);
        Import found = read(last, execution, unseen.newest().get());
        if (invocation.arguments().has("json")) {
            console.json(found.moves());
        } else if (!found.moves().isEmpty()) {
            Table table = new Table("topic", "partition", "from", "to");
            found.moves()
                    .forEach(move -> table.add(
                            move.topic(), move.partition(), move.from() < 0 ? "-" : (Object) move.from(), move.to()));
            console.result(table.toString());
        }
        found.beyond()
                .forEach((id, offset) -> console.warning(
                        "Offset %d of %s is beyond the end of its log, so that topic is not imported. Place it with 'offsets set'."
                                .formatted(offset, id)));
        Optional<String> later = executions()
                .following(execution
                        .filter(name -> name.compareTo(last.camusExecution()) > 0)
                        .orElse(last.camusExecution()));
        if (later.isPresent() && !invocation.arguments().value("execution").equals(Optional.of("none"))) {
            refuseRepeats(executions().publishedBeyond(withUnplacedTopics(found), later.get()));
        }
        return Optional.of(found);
    }

    /** The imported topics, and those that a run would load from their start because no offset was ever saved. */
    private Map<String, TopicState> withUnplacedTopics(Import found) {
        Map<String, TopicState> topics = new TreeMap<>();
        try (Cluster cluster = invocation.cluster()) {
            cluster.snapshot(invocation.selection().fetchFilter())
                    .topics()
                    .keySet()
                    .forEach(name -> topics.put(name, new TopicState("", new TreeMap<>())));
        }
        found.beyond().keySet().forEach(id -> topics.remove(id.topic()));
        topics.putAll(found.change().topics());
        return topics;
    }

    private void refuseRepeats(List<Path> files) {
        if (!files.isEmpty()) {
            files.forEach(file -> invocation.console().result(file.toString()));
            throw CamusException.failed(
                    "The %s above hold records beyond these offsets, which would be loaded again. Nothing was changed. Move them out of the destination and import again. If Kafka no longer has their records, import with '--execution none' and use 'offsets set'."
                            .formatted(Table.count(files.size(), "file")));
        }
        invocation
                .console()
                .note(
                        "No file named as Camus names them holds records beyond these offsets. If your partitioner names files otherwise, check that yourself.");
    }

    /** Writes the positions as an execution of the original, which it then goes on from. */
    ExitCode export() throws IOException {
        if (!invocation.arguments().has("yes")) {
            invocation
                    .console()
                    .note(
                            "This would write the offsets of %s into %s, as an execution that the original Camus goes on from. Nothing was changed. Stop this job's schedule, and add --yes."
                                    .formatted(
                                            Table.count(effective().topics().size(), "topic"),
                                            invocation.layout().history()));
            return ExitCode.OK;
        }
        try (RunLock lock = invocation.lock()) {
            Transaction transaction = begin();
            Commit last = transaction.base();
            if (last.number() == 0) {
                throw CamusException.failed(
                        "There is no ledger in " + invocation.layout().ledger() + ", so there is nothing to export.");
            }
            Findings.holds(transaction.recovered().waiting()).stream()
                    .findFirst()
                    .ifPresent(hold -> {
                        throw CamusException.failed(
                                "The offsets can't be exported until every committed file is published. " + hold);
                    });
            String name = Executions.nextName(last, invocation.clock().instant());
            Change change = new Change(
                    Commit.Kind.EXPORT,
                    last.clusterId(),
                    last.topics(),
                    new Details(List.of(), List.of(), List.of(), List.of()),
                    Optional.of(name));
            Path execution =
                    executions().export(invocation.commit(transaction, change).commit());
            invocation
                    .console()
                    .result(
                            "Wrote " + execution
                                    + ". The original Camus now goes on from there. If this job runs again before it does, export again.");
        }
        return ExitCode.OK;
    }
}
