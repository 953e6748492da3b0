package io.camus.etl.model;

import io.camus.core.destination.StagedFile;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import java.util.stream.Collectors;

/**
 * What one commit did. It lies in a side file, which a run reads only to finish publishing.
 *
 * @param jumps moves of positions, made before {@code ranges} were read
 * @param files its own files, and those that the commit before it could not publish
 * @param audit the counts of its records; for a reload, by how much the earlier counts were wrong
 * @param lag for each topic that a load looked at, the offsets that it left
 */
public record CommitDetails(
        List<PositionJump> jumps,
        List<CoveredRange> ranges,
        List<StagedFile> files,
        List<AuditCount> audit,
        Map<String, Long> lag,
        FileReplacement replacement) {
    public CommitDetails(
            List<PositionJump> jumps, List<CoveredRange> ranges, List<StagedFile> files, List<AuditCount> audit) {
        this(jumps, ranges, files, audit, Map.of(), FileReplacement.NONE);
    }

    public Map<String, RecordCounts> countsByTopic() {
        return ranges.stream()
                .collect(
                        Collectors.toMap(range -> range.partition().topic(), CoveredRange::counts, RecordCounts::plus));
    }

    public CommitDetails withFiles(List<StagedFile> other) {
        return new CommitDetails(jumps, ranges, other, audit, lag, replacement);
    }

    public CommitDetails withLag(Map<String, Long> other) {
        return new CommitDetails(jumps, ranges, files, audit, other, replacement);
    }

    /** The part that concerns one topic. */
    public CommitDetails of(String topic) {
        Predicate<StagedFile> isOwn = file -> file.partition().topic().equals(topic);
        return new CommitDetails(
                jumps.stream()
                        .filter(jump -> jump.partition().topic().equals(topic))
                        .toList(),
                ranges.stream()
                        .filter(range -> range.partition().topic().equals(topic))
                        .toList(),
                files.stream().filter(isOwn).toList(),
                audit.stream().filter(count -> count.topic().equals(topic)).toList(),
                Map.of(),
                new FileReplacement(
                        replacement.replaced().stream().filter(isOwn).toList(),
                        replacement.kept().stream().filter(isOwn).toList()));
    }
}
