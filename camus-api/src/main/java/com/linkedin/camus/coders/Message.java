package com.linkedin.camus.coders;

import java.io.IOException;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** One Kafka record. Only a decoder that {@link io.camus.api.ReadsTombstones} sees a tombstone. */
public interface Message {
    /** What {@link #getTimestamp()} gives for a record that Kafka holds no time for. */
    long NO_TIMESTAMP = -1;

    byte[] getPayload();

    /** Whether the record's value is null. Its payload is then empty. */
    default boolean isTombstone() {
        return false;
    }

    byte @Nullable [] getKey();

    String getTopic();

    /** The record's own offset. */
    long getOffset();

    int getPartition();

    /** The CRC-32 of the payload. Kafka no longer stores a checksum per record. */
    long getChecksum();

    /** Checks that the record is intact. The Kafka client has already done so for the records of a run. */
    void validate() throws IOException;

    /** The record's headers, in the order they were added. A name can occur more than once. */
    default List<MessageHeader> getHeaders() {
        return List.of();
    }

    /** The time that the producer or the broker gave the record, in epoch milliseconds. */
    default long getTimestamp() {
        return NO_TIMESTAMP;
    }
}
