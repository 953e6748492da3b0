package io.camus.sweep.plan;

import static java.util.Objects.requireNonNull;

import io.camus.core.note.LoadNote;
import io.camus.core.note.LoadNotes;
import io.camus.core.settings.TopicSpelling;
import io.camus.core.storage.Storage;
import java.io.IOException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.apache.hadoop.fs.Path;
import org.joda.time.LocalDateTime;

/**
 * What the load job has said of a topic. It is read before any source is listed, so a period that it calls complete has all its
 * files in that listing.
 *
 * @param isLoaded whether a load job of this project publishes here, so that a file's name tells its number of records
 * @param pluginText whether a line of text need not be a record
 * @param markers empty where the load keeps none
 */
public record LoadProgress(boolean isLoaded, boolean pluginText, Optional<Markers> markers) {
    /** For files of which no load job has said anything. */
    public static final LoadProgress UNKNOWN = new LoadProgress(false, false, Optional.empty());

    /** The load's word on complete periods, with the root that its directories are relative to. */
    public record Markers(Path root, LoadNote.Markers note) {}

    /** Whether the load calls the whole of a folder complete. Where it keeps no markers, every folder counts as complete. */
    public boolean isComplete(Topic topic, Folder folder) {
        if (markers.isEmpty() || folder.equals(Folder.WHOLE_TOPIC)) {
            return true;
        }
        LoadNote.Markers note = markers.get().note();
        Path source = folder.in(topic.source());
        return !folder.start().isBefore(LocalDateTime.parse(note.from()))
                && !folder.end().isAfter(LocalDateTime.parse(note.through()))
                && note.except().stream()
                        .map(directory -> markers.get().root().suffix("/" + directory))
                        .noneMatch(waiting -> isWithin(waiting, source) || isWithin(source, waiting));
    }

    private static boolean isWithin(Path path, Path directory) {
        return (path + "/").startsWith(directory + "/");
    }

    /** Reads the notes above each topic's directory, and each note only once. */
    public static final class Reader {
        private record Root(boolean isLoadedInto, List<LoadNote> notes) {}

        private final Storage storage;
        private final Map<Path, Root> roots = new HashMap<>();

        public Reader(Storage storage) {
            this.storage = storage;
        }

        public synchronized LoadProgress read(Topic topic) throws IOException {
            for (Path root = topic.directory().getParent(); root != null; root = root.getParent()) {
                if (!roots.containsKey(root)) {
                    LoadNotes notes = new LoadNotes(storage, root);
                    roots.put(
                            root, notes.isLoadedInto() ? new Root(true, notes.readAll()) : new Root(false, List.of()));
                }
                if (requireNonNull(roots.get(root)).isLoadedInto()) {
                    return find(topic, root, requireNonNull(roots.get(root)).notes());
                }
            }
            return UNKNOWN;
        }

        private static LoadProgress find(Topic topic, Path root, List<LoadNote> notes) {
            boolean pluginText = false;
            for (LoadNote note : notes) {
                for (Map.Entry<String, LoadNote.Topic> entry : note.topics().entrySet()) {
                    LoadNote.Topic loaded = entry.getValue();
                    String sample = loaded.markers().sample();
                    if (!sample.isEmpty() && isWithin(root.suffix("/" + sample), topic.source())) {
                        return new LoadProgress(
                                true, loaded.pluginText(), Optional.of(new Markers(root, loaded.markers())));
                    }
                    pluginText |= loaded.pluginText()
                            && (loaded.directory().isEmpty()
                                    || topic.directory().getName().contains(TopicSpelling.cleaned(entry.getKey())));
                }
            }
            return new LoadProgress(true, pluginText, Optional.empty());
        }
    }
}
