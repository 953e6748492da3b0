package io.camus.etl.pull;

import io.camus.core.ledger.StoredJson;
import io.camus.etl.model.Range;
import io.camus.etl.settings.Layout;
import java.util.List;
import org.apache.hadoop.fs.Path;

/**
 * What a task is to read. The paths are the driver's, since a task's working directory is another.
 *
 * @param oldestTime the event time, in epoch milliseconds, before which records are dropped
 */
record Assignment(
        List<Range> ranges, long oldestTime, String destination, String quarantine, String base, String history) {
    static final StoredJson<Assignment> FORMAT = new StoredJson<>(Assignment.class, 1);

    Assignment(List<Range> ranges, long oldestTime, Layout layout) {
        this(
                ranges,
                oldestTime,
                layout.destination().toString(),
                layout.quarantine().toString(),
                layout.base().toString(),
                layout.history().toString());
    }

    static String name(int task) {
        return "task-" + task;
    }

    Layout layout() {
        return new Layout(new Path(destination), new Path(quarantine), new Path(base), new Path(history));
    }
}
