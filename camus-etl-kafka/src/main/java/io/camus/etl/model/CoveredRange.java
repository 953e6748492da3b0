package io.camus.etl.model;

import io.camus.core.destination.PartitionId;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;

/**
 * Offsets that were read to the last one, and what became of their records. {@code end} is exclusive.
 *
 * @param audit the written records, by their event times
 * @param unwritten the event times of all others, or their Kafka timestamps where they have none
 */
public record CoveredRange(
        PartitionId partition,
        long start,
        long end,
        RecordCounts counts,
        List<AuditCount> audit,
        List<TimeSpan> unwritten) {
    public CoveredRange(PartitionId partition, long start, long end, RecordCounts counts) {
        this(partition, start, end, counts, List.of(), List.of());
    }

    /** False for a range from before commits kept the times of each. */
    public boolean hasTimes() {
        return counts.read() == 0 || !audit.isEmpty() || !unwritten.isEmpty();
    }

    public boolean overlaps(PartitionId other, long from, long to) {
        return partition.equals(other) && start < to && from < end;
    }

    /** The offsets and counts of some ranges, with each joined to the one before it where it follows on from that. */
    public static List<CoveredRange> joined(List<CoveredRange> ranges) {
        Deque<CoveredRange> joined = new ArrayDeque<>();
        for (CoveredRange range : ranges) {
            boolean follows = !joined.isEmpty()
                    && joined.getLast().partition.equals(range.partition)
                    && joined.getLast().end == range.start;
            CoveredRange before = follows
                    ? joined.removeLast()
                    : new CoveredRange(range.partition, range.start, range.start, RecordCounts.NONE);
            joined.add(new CoveredRange(range.partition, before.start, range.end, before.counts.plus(range.counts)));
        }
        return List.copyOf(joined);
    }
}
