package io.camus.etl.publish;

import io.camus.etl.model.Hold;
import io.camus.etl.model.StagedFile;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Collectors;

/**
 * What came of publishing a commit's files.
 *
 * @param placed how many are in place
 * @param stuck those that are still staged, and are carried into the next commit
 * @param unaccounted those that are neither staged nor in place: someone else deleted or moved them
 */
public record Publication(int placed, List<Stuck> stuck, List<StagedFile> unaccounted) {
    public static final Publication NOTHING = new Publication(0, List.of(), List.of());

    /** A file that could not be moved. */
    public record Stuck(StagedFile file, String reason) {}

    public boolean isComplete() {
        return stuck.isEmpty() && unaccounted.isEmpty();
    }

    /** Whether some files are in place and others stuck. */
    public boolean isPartial() {
        return placed > 0 && !stuck.isEmpty();
    }

    /** The topics that must wait until their files can be moved. */
    public List<Hold> waiting() {
        Map<String, List<Stuck>> byTopic = stuck.stream()
                .collect(Collectors.groupingBy(
                        item -> item.file().partition().topic(), TreeMap::new, Collectors.toList()));
        List<Hold> holds = new ArrayList<>();
        byTopic.forEach((topic, files) -> holds.add(Hold.ofTopic(
                topic,
                "%d of its committed files can't be published, such as %s (%s). They are safe in staging, and keep these paths. Mend the cause, and the next run publishes them"
                        .formatted(
                                files.size(),
                                files.get(0).file().path(),
                                files.get(0).reason()))));
        return holds;
    }
}
