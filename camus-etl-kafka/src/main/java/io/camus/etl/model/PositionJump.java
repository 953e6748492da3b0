package io.camus.etl.model;

import io.camus.core.destination.PartitionId;
import io.camus.core.destination.StagedFile;

/**
 * A position that moved without records being read.
 *
 * @param time when it was noticed, in epoch milliseconds
 */
public record PositionJump(PartitionId partition, Reason reason, long from, long to, long time) {

    /** Whether it has the offsets of a file. */
    public boolean standsFor(StagedFile file) {
        return partition.equals(file.partition()) && from == file.firstOffset() && to == file.endOffset();
    }

    /** Why a position moved. */
    public enum Reason {
        /** Retention deleted records that were not yet loaded. */
        EXPIRED,
        /** The topic was deleted and created again. */
        RECREATED,
        /** Kafka lost the end of its log, which was already loaded. */
        TRUNCATED,
        /** {@code kafka.move.to.last.offset.list} names the topic. */
        SKIPPED_TO_END,
        /** An operator set the offset. */
        OPERATOR,
        /** The original Camus loaded these offsets. */
        IMPORTED,

        /** Not a move: a committed file, with records of these offsets, was found neither staged nor published. */
        UNACCOUNTED
    }
}
