package io.camus.etl.run.commit;

import static java.util.Objects.requireNonNull;

import io.camus.core.destination.PartitionId;
import io.camus.etl.model.AuditCount;
import io.camus.etl.model.Commit;
import io.camus.etl.model.CommitDetails;
import io.camus.etl.model.Hold;
import io.camus.etl.model.LedgerChange;
import io.camus.etl.model.Plan;
import io.camus.etl.model.Position;
import io.camus.etl.model.PulledRange;
import io.camus.etl.model.Range;
import io.camus.etl.model.RecordCounts;
import io.camus.etl.model.TopicState;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.Collectors;

/**
 * What can be kept of the tasks' work: of each partition, the unbroken run of ranges from its position.
 *
 * @param troubles the partitions that stopped short, other than at a pull limit
 * @param rejections some reasons for which records were quarantined
 */
public record CommittableRanges(LedgerChange change, List<Hold> troubles, List<String> rejections) {
    /** Gathers the ranges that were pulled for a plan, at {@code now} in epoch milliseconds. */
    public static CommittableRanges of(Plan plan, Collection<PulledRange> pulled, long now) {
        Map<PartitionId, List<PulledRange>> byPartition = pulled.stream()
                .sorted(Comparator.comparingLong(piece -> piece.covered().start()))
                .collect(Collectors.groupingBy(piece -> piece.covered().partition()));
        Map<String, SortedMap<Integer, Position>> advanced = new HashMap<>();
        List<PulledRange> kept = new ArrayList<>();
        List<Hold> troubles = new ArrayList<>();
        for (Range range : plan.ranges()) {
            PartitionId id = range.partition();
            List<PulledRange> prefix = prefix(range.start(), byPartition.getOrDefault(id, List.of()));
            prefix.stream()
                    .filter(piece -> !piece.trouble().isEmpty())
                    .findFirst()
                    .ifPresent(piece -> troubles.add(Hold.of(id, piece.trouble())));
            prefix.removeIf(piece -> piece.covered().start() == piece.covered().end());
            if (!prefix.isEmpty()) {
                advanced.computeIfAbsent(
                                id.topic(),
                                topic -> new TreeMap<>(
                                        requireNonNull(plan.topics().get(topic)).partitions()))
                        .put(id.partition(), after(range.from(), prefix, now));
                kept.addAll(prefix);
            }
        }
        SortedMap<String, TopicState> topics = new TreeMap<>(plan.topics());
        advanced.forEach((name, positions) ->
                topics.put(name, new TopicState(requireNonNull(topics.get(name)).id(), positions)));
        CommitDetails details = new CommitDetails(
                plan.jumps(),
                kept.stream().map(PulledRange::covered).toList(),
                kept.stream().flatMap(piece -> piece.files().stream()).toList(),
                AuditCount.aggregate(kept.stream().flatMap(piece -> piece.covered().audit().stream())));
        return new CommittableRanges(
                new LedgerChange(Commit.Kind.LOAD, plan.clusterId(), topics, details),
                troubles,
                kept.stream().flatMap(piece -> piece.rejections().stream()).toList());
    }

    private static List<PulledRange> prefix(long start, List<PulledRange> pieces) {
        List<PulledRange> prefix = new ArrayList<>();
        long next = start;
        int epoch = Position.UNKNOWN_EPOCH;
        for (PulledRange piece : pieces) {
            // Where the leader changed between two pieces, the log may have been truncated between their reads.
            // The next run can tell; this one can't.
            boolean sameLeader = epoch < 0 || piece.firstEpoch() < 0 || piece.firstEpoch() == epoch;
            if (piece.covered().start() != next || !sameLeader) {
                break;
            }
            prefix.add(piece);
            next = piece.covered().end();
            epoch = piece.lastEpoch();
        }
        return prefix;
    }

    private static Position after(Position before, List<PulledRange> pieces, long now) {
        PulledRange last = pieces.get(pieces.size() - 1);
        RecordCounts counts =
                pieces.stream().map(piece -> piece.covered().counts()).reduce(RecordCounts.NONE, RecordCounts::plus);
        long recordBytes = counts.read() == 0 ? before.recordBytes() : Math.max(1, counts.bytes() / counts.read());
        return new Position(last.covered().end(), last.lastEpoch(), recordBytes, now);
    }
}
