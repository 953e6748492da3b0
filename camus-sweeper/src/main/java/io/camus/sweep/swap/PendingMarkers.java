package io.camus.sweep.swap;

import io.camus.core.storage.Storage;
import io.camus.sweep.plan.FolderFinder;
import io.camus.sweep.plan.FolderState;
import io.camus.sweep.plan.SweepFolder;
import java.io.IOException;
import java.util.List;
import org.apache.hadoop.fs.Path;

/**
 * The swept directories that wait for the load to call their period complete. Each is remembered by an empty directory of its
 * name, since its sources may be cleaned before then.
 */
public final class PendingMarkers {
    private final Storage storage;
    private final Path directory;

    public PendingMarkers(Storage storage, SwapLedger swaps) {
        this.storage = storage;
        this.directory = new Path(swaps.home(), "unmarked");
    }

    void add(SweepFolder folder) throws IOException {
        storage.createDirectories(folder.in(directory));
    }

    /** Takes a swept directory's marker away, until a sweep finds its period complete. */
    public void unmark(SweepFolder folder, Path swept) throws IOException {
        add(folder);
        storage.delete(new Path(folder.in(swept), FolderState.MARKER));
        // Again, since a sweep may have seen the marker meanwhile, and struck the folder off.
        add(folder);
    }

    List<SweepFolder> list(FolderFinder folders) throws IOException {
        return storage.exists(directory) ? folders.namedIn(directory) : List.of();
    }

    /** By a rename, which fails during a swap, where creating the file would make the directory anew and stop the swap. */
    void mark(FolderState state, String run) throws IOException {
        Path marker = new Path(directory, "_" + run);
        Path target = new Path(state.target(), FolderState.MARKER);
        storage.createIfAbsent(marker, new byte[0]);
        try {
            storage.move(marker, target);
        } catch (IOException e) {
            storage.delete(marker);
            if (!storage.exists(target)) {
                throw e;
            }
        }
        remove(state.folder());
    }

    void remove(SweepFolder folder) throws IOException {
        if (storage.exists(folder.in(directory))) {
            storage.deleteIfEmpty(folder.in(directory));
        }
    }
}
