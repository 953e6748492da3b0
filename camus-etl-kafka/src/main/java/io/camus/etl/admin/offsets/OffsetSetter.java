package io.camus.etl.admin.offsets;

import io.camus.core.CamusException;
import io.camus.core.cli.Table;
import io.camus.core.destination.PartitionId;
import io.camus.core.store.RunLock;
import io.camus.etl.admin.replay.QuarantineReplay;
import io.camus.etl.admin.verify.SweptDirectoryFinder;
import io.camus.etl.compat.CamusTakeover;
import io.camus.etl.job.JobEnvironment;
import io.camus.etl.kafka.KafkaCluster;
import io.camus.etl.kafka.RecordLookup;
import io.camus.etl.model.ClusterSnapshot;
import io.camus.etl.model.Commit;
import io.camus.etl.model.CommitDetails;
import io.camus.etl.model.Hold;
import io.camus.etl.model.LedgerChange;
import io.camus.etl.observe.report.TroubleMessages;
import io.camus.etl.quarantine.QuarantineFile;
import io.camus.etl.run.commit.GuardedLedger;
import io.camus.etl.run.commit.Transaction;
import io.camus.etl.run.plan.OffsetTarget;
import io.camus.etl.run.plan.PlannedRun;
import io.camus.etl.run.plan.PositionChange;
import io.camus.etl.task.write.TaskWorkspace;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Moves positions at an operator's word. */
public final class OffsetSetter {
    /**
     * Which positions go where.
     *
     * @param topic empty for all that the job loads
     * @param onNewCluster whether the brokers may be another cluster than the ledger's
     * @param allowsRepeats whether a position may go back over records that are swept
     */
    public record Request(
            Optional<String> topic,
            Optional<Integer> partition,
            OffsetTarget target,
            boolean onNewCluster,
            boolean allowsRepeats) {}

    private final JobEnvironment job;
    private final Request request;
    private final GuardedLedger ledger;

    public OffsetSetter(JobEnvironment job, Request request) {
        this.job = job;
        this.request = request;
        this.ledger = new GuardedLedger(job);
    }

    /** The moves that would be made. It changes nothing. */
    public List<PositionChange.Move> preview() throws IOException {
        Commit last = new CamusTakeover(job, ledger).effective();
        List<PositionChange.Move> moves = reposition(last).moves();
        if (!request.allowsRepeats()) {
            SweptRewindGuard.refuse(
                    job.storage(),
                    new SweptDirectoryFinder(
                            job.storage(), job.directories(), job.conf(), ledger.history(ledger.newest())),
                    last,
                    moves);
        }
        return moves;
    }

    /** Makes the moves, and gives them. */
    public List<PositionChange.Move> commit() throws IOException {
        // First without the lock, so that a mistake touches nothing.
        preview();
        try (RunLock lock = ledger.lock()) {
            Transaction transaction = new CamusTakeover(job, ledger).begin();
            PositionChange reposition = reposition(transaction.base());
            ledger.commit(transaction, withRewoundQuarantine(transaction, reposition));
            return reposition.moves();
        }
    }

    /** Adds to a change that the quarantined records which will be read again are set aside. */
    private LedgerChange withRewoundQuarantine(Transaction transaction, PositionChange reposition) throws IOException {
        LedgerChange change = reposition.change();
        Map<PartitionId, Long> rewound = reposition.moves().stream()
                .filter(move -> move.repeated() > 0 || move.from() < 0)
                .collect(Collectors.toMap(
                        move -> new PartitionId(move.topic(), move.partition()), PositionChange.Move::to));
        Set<String> topics = rewound.keySet().stream().map(PartitionId::topic).collect(Collectors.toSet());
        List<QuarantineFile> files =
                QuarantineFile.list(job.storage(), job.directories().quarantine(), topics::contains);
        try (TaskWorkspace workspace = TaskWorkspace.inDriver(
                        job.conf(),
                        job.directories(),
                        transaction.stagingDirectory(),
                        transaction.base().matchedPaths());
                RecordLookup kafka = new RecordLookup(job.conf())) {
            QuarantineReplay replay = new QuarantineReplay(
                    job.storage(),
                    workspace,
                    QuarantineReplay.Mode.REWIND,
                    (record, rejection) ->
                            record.getOffset() >= rewound.getOrDefault(record.partitionId(), Long.MAX_VALUE)
                                    && kafka.stillHas(record));
            CommitDetails aside = replay.stage(transaction.base(), files).details();
            List<Hold> holds = Stream.concat(
                            replay.holds().stream(),
                            transaction.waiting().stream().filter(hold -> topics.contains(hold.topic())))
                    .toList();
            TroubleMessages.refuseIfHeld(holds, hold -> "No offset was moved. " + hold);
            replay.tallies()
                    .forEach(tally -> job.console()
                            .note(
                                    "%s: %s of the quarantine will be read from Kafka again, and are set aside in _rewound."
                                            .formatted(tally.topic(), Table.count(tally.released(), "record"))));
            return change.withDetails(
                    new CommitDetails(change.details().jumps(), aside.ranges(), aside.files(), List.of()));
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw CamusException.stopped();
        }
    }

    private PositionChange reposition(Commit last) {
        Optional<String> topic = request.topic();
        OffsetTarget target = request.target();
        try (KafkaCluster cluster = KafkaCluster.of(job)) {
            ClusterSnapshot snapshot = cluster.snapshot(
                    topic.<Predicate<String>>map(name -> name::equals).orElseGet(job.topics()::fetchFilter));
            if (!request.onNewCluster()) {
                PlannedRun.requireSameCluster(last, snapshot, job.conf());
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
            List<PartitionId> chosen = PositionChange.choose(snapshot, request.partition(), target);
            Map<PartitionId, Long> atTime =
                    target instanceof OffsetTarget.Time time ? cluster.offsetsAt(chosen, time.time()) : Map.of();
            Map<PartitionId, Long> offsets = chosen.stream()
                    .collect(Collectors.toMap(id -> id, id -> PositionChange.resolve(id, snapshot, target, atTime)));
            return PositionChange.of(last, snapshot, offsets, job.clock().millis());
        }
    }
}
