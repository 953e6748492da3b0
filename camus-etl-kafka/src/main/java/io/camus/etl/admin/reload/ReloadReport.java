package io.camus.etl.admin.reload;

import io.camus.core.destination.StagedFile;
import java.util.List;
import java.util.Set;
import java.util.function.ToLongFunction;

/**
 * What a reload would do, or did. It is what {@code reload --json} prints.
 *
 * @param replaced the files that go
 * @param swept the swept directories that are made again
 * @param written how many records the new files hold; 0 in a preview, and so are {@code quarantined} and {@code files}
 */
public record ReloadReport(
        String topic,
        boolean changed,
        List<Offsets> ranges,
        List<String> replaced,
        List<String> swept,
        long written,
        long quarantined,
        long files) {
    /** Offsets that are read again, up to but not including {@code to}. */
    public record Offsets(int partition, long from, long to, long records) {}

    static ReloadReport preview(String topic, ReloadScope scope, ReloadRanges ranges) {
        return new ReloadReport(
                topic,
                false,
                ranges.expected().stream()
                        .map(range -> new Offsets(
                                range.partition().partition(),
                                range.start(),
                                range.end(),
                                range.counts().read()))
                        .toList(),
                scope.replaced().stream().map(StagedFile::path).sorted().toList(),
                scope.stale().stream().map(day -> day.directory().toString()).toList(),
                0,
                0,
                0);
    }

    ReloadReport done(List<StagedFile> added) {
        ToLongFunction<StagedFile.Kind> records = kind -> added.stream()
                .filter(file -> file.kind() == kind)
                .mapToLong(StagedFile::records)
                .sum();
        return new ReloadReport(
                topic,
                !isEmpty(),
                ranges,
                replaced,
                swept,
                records.applyAsLong(StagedFile.Kind.DATA),
                records.applyAsLong(StagedFile.Kind.QUARANTINE),
                added.size());
    }

    /** The same, less the swept directories that were not made again after all. */
    ReloadReport withoutSwept(Set<String> left) {
        return new ReloadReport(
                topic,
                changed,
                ranges,
                replaced,
                swept.stream().filter(directory -> !left.contains(directory)).toList(),
                written,
                quarantined,
                files);
    }

    /** Whether there is nothing to replace. */
    public boolean isEmpty() {
        return !changed && ranges.isEmpty() && swept.isEmpty();
    }
}
