package io.camus.etl.model;

import java.util.Collections;
import java.util.SortedMap;
import java.util.TreeMap;

/**
 * The positions of one topic.
 *
 * @param id Kafka's id for the topic, which changes when it is re-created; empty if unknown
 * @param missing whether the last run that looked for it did not find it
 */
public record TopicState(String id, SortedMap<Integer, Position> partitions, boolean missing) {
    public TopicState(String id, SortedMap<Integer, Position> partitions) {
        this(id, partitions, false);
    }

    public TopicState {
        partitions = Collections.unmodifiableSortedMap(new TreeMap<>(partitions));
    }
}
