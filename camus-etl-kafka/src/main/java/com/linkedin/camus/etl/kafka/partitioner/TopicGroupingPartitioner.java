package com.linkedin.camus.etl.kafka.partitioner;

import java.time.Instant;
import org.apache.hadoop.mapreduce.JobContext;
import org.apache.hadoop.mapreduce.TaskAttemptContext;

/**
 * Has the default directories, and names a file {@code <topic>.<now, in epoch seconds>.<task>.<records>.0.<bucket>}.
 * Each range still gets its own files; the commit tells equal names apart.
 */
public class TopicGroupingPartitioner extends DefaultPartitioner {
    @Override
    public String generateFileName(
            JobContext context,
            String topic,
            String brokerId,
            int partitionId,
            int count,
            long offset,
            String encodedPartition) {
        int task = context instanceof TaskAttemptContext attempt
                ? attempt.getTaskAttemptID().getTaskID().getId()
                : 0;
        return topic + "." + Instant.now().getEpochSecond() + "." + task + "." + count + ".0." + encodedPartition;
    }
}
