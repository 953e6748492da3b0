package com.linkedin.camus.workallocater;

import java.net.URI;
import org.apache.hadoop.io.Writable;

/** A range of one partition, to be read by one task. */
public interface CamusRequest extends Writable {
    String getTopic();

    int getPartition();

    /** The partition's leader, as {@code tcp://host:port}. */
    URI getURI();

    void setURI(URI uri);

    /** The first offset to read. */
    long getOffset();

    void setOffset(long offset);

    /** The first offset that Kafka still has. */
    long getEarliestOffset();

    void setEarliestOffset(long offset);

    /** The end of the range, exclusive. */
    long getLastOffset();

    /** The end of the range; for the time -2, the first offset that Kafka still has. */
    long getLastOffset(long time);

    void setLatestOffset(long offset);

    /** Whether the first offset lies between the earliest and the last. */
    boolean isValidOffset();

    void setAvgMsgSize(long size);

    /** The bytes in the range, judging by the mean size of the partition's records. */
    long estimateDataSize();

    /** The bytes up to {@link #getLastOffset(long)}. */
    long estimateDataSize(long endTime);
}
