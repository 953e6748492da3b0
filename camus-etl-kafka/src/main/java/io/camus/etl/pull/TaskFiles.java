package io.camus.etl.pull;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.camus.core.Causes;
import io.camus.core.ledger.StoredJson;
import io.camus.core.storage.SchemeStorage;
import io.camus.core.storage.Storage;
import io.camus.etl.model.Pulled;
import io.camus.etl.model.Range;
import io.camus.etl.settings.Layout;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;

/** How a driver and its tasks talk: by files in the run's staging directory. */
record TaskFiles(Storage storage, Path directory) {
    private static final String DIRECTORY_KEY = "camus.run.staging";
    private static final String FAILURE = "failure-";
    private static final StoredJson<Assignment> ASSIGNMENT = new StoredJson<>(Assignment.class, 1);
    private static final StoredJson<Manifest> MANIFEST = new StoredJson<>(Manifest.class, 1);

    /**
     * What a task is to read. The paths are the driver's, since a task's working directory is another.
     *
     * @param oldestTime the event time, in epoch milliseconds, before which records are dropped
     */
    record Assignment(
            List<Range> ranges, long oldestTime, String destination, String quarantine, String base, String history) {
        Assignment(List<Range> ranges, long oldestTime, Layout layout) {
            this(
                    ranges,
                    oldestTime,
                    layout.destination().toString(),
                    layout.quarantine().toString(),
                    layout.base().toString(),
                    layout.history().toString());
        }

        Layout layout() {
            return new Layout(new Path(destination), new Path(quarantine), new Path(base), new Path(history));
        }
    }

    record Manifest(List<Pulled> ranges) {}

    static TaskFiles of(Configuration conf) {
        return new TaskFiles(new SchemeStorage(conf), new Path(conf.getRaw(DIRECTORY_KEY)));
    }

    void announce(Configuration conf) {
        conf.set(DIRECTORY_KEY, directory.toString());
    }

    void assign(int task, Assignment assignment) throws IOException {
        ASSIGNMENT.create(storage, file("task", task), assignment);
    }

    Assignment assignment(int task) throws IOException {
        return ASSIGNMENT.read(storage, file("task", task));
    }

    /** An attempt's last act. Of several attempts at one task the first counts, and the files of the rest are litter. */
    void offer(int task, Manifest manifest) throws IOException {
        storage.createIfAbsent(file("manifest", task), MANIFEST.encode(manifest));
    }

    Optional<Manifest> manifest(int task) throws IOException {
        try {
            return Optional.of(MANIFEST.read(storage, file("manifest", task)));
        } catch (FileNotFoundException e) {
            return Optional.empty();
        }
    }

    void reportFailure(int task, String attempt, Throwable failure) throws IOException {
        storage.createIfAbsent(
                new Path(directory, FAILURE + task + "-" + attempt),
                Causes.describe(failure).getBytes(UTF_8));
    }

    /** Why the task's last attempt failed, if it lived to say. */
    Optional<String> failure(int task) throws IOException {
        Optional<Path> last = storage.list(directory).stream()
                .map(Storage.Entry::path)
                .filter(path -> path.getName().startsWith(FAILURE + task + "-")
                        && !path.getName().endsWith(".tmp"))
                .max(Comparator.naturalOrder());
        return last.isEmpty() ? Optional.empty() : Optional.of(new String(storage.read(last.get()), UTF_8));
    }

    private Path file(String kind, int task) {
        return new Path(directory, kind + "-" + task + ".json.gz");
    }
}
