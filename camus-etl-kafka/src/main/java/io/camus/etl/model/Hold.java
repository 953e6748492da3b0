package io.camus.etl.model;

/** A topic, or one of its partitions, that stays where it is. Nothing of it is lost or skipped. */
public record Hold(String topic, int partition, String reason) {
    public static final int WHOLE_TOPIC = -1;

    public static Hold of(PartitionId partition, String reason) {
        return new Hold(partition.topic(), partition.partition(), reason);
    }

    public static Hold ofTopic(String topic, String reason) {
        return new Hold(topic, WHOLE_TOPIC, reason);
    }
}
