package io.camus.etl.model;

import java.util.Optional;
import java.util.Set;
import java.util.SortedMap;

/**
 * What a command wants to commit: the state afterwards, and how it came about.
 *
 * @param camusExecution the execution of the original Camus that it imports or exports
 * @param complete how far each topic is complete, if that may have changed
 * @param matchedPaths the converters' paths that it has seen match
 */
public record Change(
        Commit.Kind kind,
        String clusterId,
        SortedMap<String, TopicState> topics,
        Details details,
        Optional<String> camusExecution,
        Optional<SortedMap<String, Completeness>> complete,
        Set<StepPath> matchedPaths) {
    public Change(
            Commit.Kind kind,
            String clusterId,
            SortedMap<String, TopicState> topics,
            Details details,
            Optional<String> camusExecution) {
        this(kind, clusterId, topics, details, camusExecution, Optional.empty(), Set.of());
    }

    public Change(Commit.Kind kind, String clusterId, SortedMap<String, TopicState> topics, Details details) {
        this(kind, clusterId, topics, details, Optional.empty());
    }

    public Change withDetails(Details other) {
        return new Change(kind, clusterId, topics, other, camusExecution, complete, matchedPaths);
    }

    public Change withComplete(SortedMap<String, Completeness> other) {
        return new Change(kind, clusterId, topics, details, camusExecution, Optional.of(other), matchedPaths);
    }

    public Change withMatchedPaths(Set<StepPath> other) {
        return new Change(kind, clusterId, topics, details, camusExecution, complete, other);
    }
}
