package com.linkedin.camus.etl;

import org.apache.hadoop.conf.Configured;
import org.apache.hadoop.mapreduce.JobContext;

/**
 * Decides which records share a file, and that file's directory and name. An instance serves one topic, on one thread.
 * Set up in {@code setConf}, which is first called with null. Where a method takes a topic, its dots have been changed
 * to underscores.
 */
public abstract class Partitioner extends Configured {
    /** Names a record's bucket. Records of one bucket share a file. Called for every record: keep it cheap. */
    public abstract String encodePartition(JobContext context, IEtlKey key);

    /** A bucket's directory, relative to the topic's {@code etl.destination.path}, which it may not leave. */
    public abstract String generatePartitionedPath(JobContext context, String topic, String encodedPartition);

    /**
     * A finished file's name, without the writer's extension.
     *
     * @param count the records in the file
     * @param offset the offset of its last record, plus one
     */
    public abstract String generateFileName(
            JobContext context,
            String topic,
            String brokerId,
            int partitionId,
            int count,
            long offset,
            String encodedPartition);

    /** The name that the writer is given for a file while it is being written. */
    public abstract String getWorkingFileName(
            JobContext context, String topic, String brokerId, int partitionId, String encodedPartition);
}
