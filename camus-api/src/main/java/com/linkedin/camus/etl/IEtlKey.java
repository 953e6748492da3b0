package com.linkedin.camus.etl;

import org.apache.hadoop.io.MapWritable;
import org.apache.hadoop.io.Writable;

/** Where a record came from and when it happened. The job reuses one key: copy what you keep. */
public interface IEtlKey {
    String getServer();

    String getService();

    /** The Kafka topic, with its dots. */
    String getTopic();

    /** The event time, in epoch milliseconds. */
    long getTime();

    int getPartition();

    /** The record's own offset. */
    long getBeginOffset();

    /** The record's offset plus one. */
    long getOffset();

    long getChecksum();

    /** The size of the payload, in bytes. */
    long getMessageSize();

    /** What the decoder put in its wrapper, and {@code server}, {@code service} and {@code message.size}. */
    MapWritable getPartitionMap();

    void put(Writable key, Writable value);
}
