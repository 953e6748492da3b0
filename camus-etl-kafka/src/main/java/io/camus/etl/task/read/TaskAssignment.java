package io.camus.etl.task.read;

import io.camus.core.json.StoredJson;
import io.camus.etl.job.JobDirectories;
import io.camus.etl.model.ConverterPath;
import io.camus.etl.model.Range;
import io.camus.etl.model.TimeSpan;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.apache.hadoop.fs.Path;

/**
 * What a task is to read. The paths are the driver's, since a task's working directory is another.
 *
 * @param wanted the event times outside which records are dropped
 */
record TaskAssignment(
        List<Range> ranges,
        TimeSpan wanted,
        List<ConverterPath> matchedPaths,
        String destination,
        String quarantine,
        String base,
        String history,
        Map<String, String> roots) {
    static final StoredJson<TaskAssignment> FORMAT = new StoredJson<>(TaskAssignment.class);

    TaskAssignment(List<Range> ranges, TimeSpan wanted, List<ConverterPath> matchedPaths, JobDirectories directories) {
        this(
                ranges,
                wanted,
                matchedPaths,
                directories.destination().toString(),
                directories.quarantine().toString(),
                directories.base().toString(),
                directories.history().toString(),
                directories.roots().entrySet().stream()
                        .collect(Collectors.toMap(
                                Map.Entry::getKey, root -> root.getValue().toString())));
    }

    static String name(int task) {
        return "task-" + task;
    }

    JobDirectories directories() {
        return new JobDirectories(
                new Path(destination),
                new Path(quarantine),
                new Path(base),
                new Path(history),
                roots.entrySet().stream()
                        .collect(Collectors.toMap(Map.Entry::getKey, root -> new Path(root.getValue()))));
    }
}
