package io.camus.etl.compat;

import io.camus.core.CamusException;
import io.camus.core.cli.Table;
import io.camus.core.destination.PartitionId;
import io.camus.etl.job.JobEnvironment;
import io.camus.etl.kafka.KafkaCluster;
import io.camus.etl.model.ClusterSnapshot;
import io.camus.etl.model.Commit;
import io.camus.etl.observe.report.TroubleMessages;
import io.camus.etl.run.commit.GuardedLedger;
import io.camus.etl.run.commit.Transaction;
import io.camus.etl.run.plan.PlannedRun;
import io.camus.etl.run.publish.DestinationNotes;
import io.camus.etl.settings.KafkaSettings;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import org.apache.hadoop.fs.Path;

/** Keeps the ledger and the original Camus's history from ever both being taken for the truth. */
public record CamusTakeover(JobEnvironment job, GuardedLedger ledger) {
    CamusExecutions executions() {
        return new CamusExecutions(job.storage(), job.directories(), job.conf());
    }

    /** The name of the original's newest execution, finished or not; empty if it has none. */
    public String newestExecution() throws IOException {
        return executions().after(Commit.ORIGIN).newest().orElse("");
    }

    /** Whether the original has run since a commit. */
    public boolean hasRunSince(Commit last) throws IOException {
        return executions().after(last).newest().isPresent();
    }

    /** The import that a job's first run makes unasked; nothing if the original has not run since {@code last}. Ends the
     * command if an operator has to decide.
     */
    Optional<OffsetImport> automatic(Commit last) throws IOException {
        CamusExecutions.Unseen unseen = executions().after(last);
        if (last.number() > 0
                || !unseen.unfinished().isEmpty()
                || unseen.finished().isEmpty()) {
            refuse(unseen);
            return Optional.empty();
        }
        String execution = unseen.finished().get();
        if (new DestinationNotes(job).accountedExecution().compareTo(execution) >= 0) {
            throw CamusException.failed(
                    "There is no ledger in %s, but this job has already gone on from the Camus execution %s. Going on from it again would repeat records, so nothing was changed. Put the ledger back, or run 'offsets rebuild'."
                            .formatted(job.directories().ledger(), execution));
        }
        OffsetImport found = read(last, Optional.of(execution), execution);
        found.beyond().keySet().stream()
                .filter(id -> job.topics().fetchFilter().test(id.topic()))
                .findFirst()
                .ifPresent(id -> {
                    throw CamusException.failed(
                            "The Camus execution %s has offset %d for %s, which is beyond the end of that log. Either %s names another cluster, or the topic was re-created. Nothing was changed. Correct the address, or run 'offsets import' for the other topics and then 'offsets set' for this one."
                                    .formatted(execution, found.beyond().get(id), id, KafkaSettings.BROKERS.key()));
                });
        return Optional.of(found);
    }

    /** The state that a run would start from. */
    public Commit effective() throws IOException {
        Commit last = ledger.newest();
        return automatic(last)
                .map(OffsetImport::change)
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
                        List.of(),
                        List.of()))
                .orElse(last);
    }

    /** Begins a transaction on a ledger that accounts for all that the original did, importing that first if need be. */
    public Transaction begin() throws IOException {
        Transaction transaction = ledger.begin();
        Optional<OffsetImport> first = automatic(transaction.base());
        if (first.isEmpty()) {
            return transaction;
        }
        ledger.commit(transaction, first.get().change());
        job.console()
                .note(
                        "Imported the offsets of %s from the Camus execution %s, which stays as it is. From now on they are kept in %s."
                                .formatted(
                                        Table.count(first.get().moves().size(), "partition"),
                                        first.get().change().camusExecution().orElseThrow(),
                                        job.directories().ledger()));
        return ledger.begin();
    }

    private void refuse(CamusExecutions.Unseen unseen) {
        if (!unseen.unfinished().isEmpty()) {
            throw CamusException.failed(
                    "The Camus execution %s never finished, and may have published files without saving their offsets. Nothing was changed. If it is still running, wait for it and stop its schedule. Otherwise run 'offsets import', which looks for such files."
                            .formatted(new Path(
                                    job.directories().base(), unseen.newest().orElseThrow())));
        } else if (unseen.finished().isPresent()) {
            throw CamusException.failed(
                    "The original Camus has run since this job last did: %s. Going on from the ledger would repeat its records, so nothing was changed. Stop its schedule, and run 'offsets import'."
                            .formatted(new Path(
                                    job.directories().history(),
                                    unseen.finished().get())));
        }
    }

    /** The import of an execution's offsets, or of none, that accounts for all executions up to {@code seen}. */
    OffsetImport read(Commit last, Optional<String> execution, String seen) {
        Map<PartitionId, Long> offsets = execution.map(executions()::offsets).orElse(Map.of());
        Set<String> topics = offsets.keySet().stream().map(PartitionId::topic).collect(Collectors.toSet());
        try (KafkaCluster cluster = KafkaCluster.of(job)) {
            ClusterSnapshot snapshot = cluster.snapshot(topics::contains);
            PlannedRun.requireSameCluster(last, snapshot, job.conf());
            // An offset that can't be checked against its log can't be trusted.
            TroubleMessages.refuseIfHeld(
                    snapshot.unavailable().stream()
                            .filter(hold -> job.topics().fetchFilter().test(hold.topic()))
                            .toList(),
                    hold -> "The original Camus's offsets can't be imported yet. " + hold);
            return OffsetImport.of(last, snapshot, offsets, seen, job.clock().millis());
        }
    }
}
