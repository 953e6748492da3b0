package io.camus.etl.model;

/**
 * How far a partition is loaded.
 *
 * @param next the next offset to read
 * @param epoch the leader epoch of the offset before it, by which a truncated log is noticed
 * @param recordBytes the mean size of the records last read
 * @param pulledAt when the partition last advanced, in epoch milliseconds
 */
public record Position(long next, int epoch, long recordBytes, long pulledAt) {
    public static final int UNKNOWN_EPOCH = -1;
    private static final long GUESSED_RECORD_BYTES = 1024;

    public static Position at(long next) {
        return new Position(next, UNKNOWN_EPOCH, GUESSED_RECORD_BYTES, 0);
    }

    public Position movedTo(long offset) {
        return new Position(offset, UNKNOWN_EPOCH, recordBytes, pulledAt);
    }
}
