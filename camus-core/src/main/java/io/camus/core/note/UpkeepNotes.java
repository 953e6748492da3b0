package io.camus.core.note;

import io.camus.core.storage.PathTree;
import io.camus.core.storage.Storage;
import java.io.IOException;
import org.apache.hadoop.fs.Path;

/** Keeps the one {@link UpkeepNote} of a root, which any number of sweeps and cleans may add to at once. */
public record UpkeepNotes(Storage storage, Path root) {
    public UpkeepNote read() throws IOException {
        return series().read().orElse(UpkeepNote.EMPTY);
    }

    /** Adds entries, but for those that a later one has overtaken. */
    public void add(UpkeepNote entries) throws IOException {
        // A writer that stalls may create a number that others have used and freed meanwhile, which no one reads. So it
        // is done only once it finds nothing left to add.
        boolean wrote;
        do {
            wrote = series().update(before -> before.orElse(UpkeepNote.EMPTY).merge(entries));
        } while (wrote);
    }

    /** A directory as a note names it, so that the note stays true when the root is moved or copied. */
    public String nameOf(Path directory) {
        return PathTree.isWithin(directory, root) ? "./" + PathTree.relative(directory, root) : directory.toString();
    }

    /** The way back from {@link #nameOf}. */
    public Path resolve(String name) {
        return name.startsWith("./") ? PathTree.below(root, name.substring(2)) : new Path(name);
    }

    private NoteSeries<UpkeepNote> series() {
        return new NoteSeries<>(storage, new Path(root, LoadNotes.DIRECTORY), "upkeep", UpkeepNote.FORMAT);
    }
}
