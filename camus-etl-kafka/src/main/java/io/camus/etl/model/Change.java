package io.camus.etl.model;

import java.util.Optional;
import java.util.SortedMap;

/**
 * What a command wants to commit: the state afterwards, and how it came about.
 *
 * @param camusExecution the execution of the original Camus that it imports or exports
 * @param complete how far each topic is complete, if that may have changed
 */
public record Change(
        Commit.Kind kind,
        String clusterId,
        SortedMap<String, TopicState> topics,
        Details details,
        Optional<String> camusExecution,
        Optional<SortedMap<String, Completeness>> complete) {
    public Change(
            Commit.Kind kind,
            String clusterId,
            SortedMap<String, TopicState> topics,
            Details details,
            Optional<String> camusExecution) {
        this(kind, clusterId, topics, details, camusExecution, Optional.empty());
    }

    public Change(Commit.Kind kind, String clusterId, SortedMap<String, TopicState> topics, Details details) {
        this(kind, clusterId, topics, details, Optional.empty());
    }
}
