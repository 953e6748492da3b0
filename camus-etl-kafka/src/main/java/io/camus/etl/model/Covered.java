package io.camus.etl.model;

/** Offsets that were read to the last one, and what became of their records. {@code end} is exclusive. */
public record Covered(PartitionId partition, long start, long end, Counts counts) {}
