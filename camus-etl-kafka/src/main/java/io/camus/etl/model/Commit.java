package io.camus.etl.model;

import io.camus.core.destination.PartitionId;
import io.camus.core.ledger.NumberedCommit;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.SortedMap;

/**
 * The whole state of a job after one transaction. Its size follows the number of partitions.
 *
 * @param time epoch milliseconds
 * @param clusterId empty if unknown
 * @param destination the path of the directory that the job loads into
 * @param roots the paths that take its place for some topics
 * @param camusExecution the newest execution of the original Camus that it accounts for; empty if none
 * @param topics every position, also of topics that are no longer pulled
 * @param complete how far each topic is complete
 * @param gaps the latest jumps of this and all earlier commits
 * @param staging the names of the staging directories that its files are published from
 * @param matchedPaths the converters' paths that have matched a field in this or an earlier commit
 */
public record Commit(
        long number,
        String run,
        String parent,
        Kind kind,
        long time,
        String clusterId,
        String destination,
        Map<String, String> roots,
        String camusExecution,
        SortedMap<String, TopicState> topics,
        SortedMap<String, Completeness> complete,
        List<PositionJump> gaps,
        List<String> staging,
        List<ConverterPath> matchedPaths)
        implements NumberedCommit {
    /** The state before the first commit. It is never stored. */
    public static final Commit ORIGIN = new Commit(
            0,
            "",
            "",
            Kind.LOAD,
            0,
            "",
            "",
            Map.of(),
            "",
            Collections.emptySortedMap(),
            Collections.emptySortedMap(),
            List.of(),
            List.of(),
            List.of());

    /** The command that made a commit. */
    public enum Kind {
        LOAD,
        OFFSETS,
        REPLAY,
        RELOAD,
        IMPORT,
        EXPORT
    }

    public Optional<Position> position(PartitionId id) {
        return Optional.ofNullable(topics.get(id.topic()))
                .map(topic -> topic.partitions().get(id.partition()));
    }
}
