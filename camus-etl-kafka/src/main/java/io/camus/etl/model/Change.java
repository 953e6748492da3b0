package io.camus.etl.model;

import java.util.Optional;
import java.util.SortedMap;

/**
 * What a command wants to commit: the state afterwards, and how it came about.
 *
 * @param camusExecution the execution of the original Camus that it imports or exports
 */
public record Change(
        Commit.Kind kind,
        String clusterId,
        SortedMap<String, TopicState> topics,
        Details details,
        Optional<String> camusExecution) {
    public Change(Commit.Kind kind, String clusterId, SortedMap<String, TopicState> topics, Details details) {
        this(kind, clusterId, topics, details, Optional.empty());
    }
}
