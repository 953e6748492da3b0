package io.camus.etl.model;

import io.camus.core.destination.PartitionId;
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
}
