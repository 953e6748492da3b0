package io.camus.sweep.swap;

import io.camus.core.storage.Checksums;
import io.camus.core.storage.Storage;
import io.camus.core.swept.AbsorbedList;
import io.camus.sweep.plan.FolderState;
import java.io.IOException;
import java.util.List;
import org.apache.hadoop.fs.Path;

/** Takes over a swept directory that the original Camus made. */
final class Adoption {
    private Adoption() {}

    /** Takes it to hold every source file that is older than all its own files, much as the original did, and gives their number. */
    static int adopt(Storage storage, FolderState state) throws IOException {
        if (state.visible().stream().anyMatch(Storage.Entry::isDirectory)) {
            throw new IOException(
                    state.target()
                            + " has subdirectories, such as the original's copies in outlier/, so it can't be adopted. Use --rebuild");
        }
        long written = state.visible().stream()
                .mapToLong(Storage.Entry::modified)
                .min()
                .orElseThrow();
        List<AbsorbedList.Source> sources = state.sources().stream()
                .filter(file -> file.modified() <= written)
                .map(file -> AbsorbedList.Source.adopted(file.path(), file.size()))
                .toList();
        List<AbsorbedList.Output> outputs = state.visible().stream()
                .map(entry -> new AbsorbedList.Output(entry.name(), entry.size(), -1, Checksums.NONE, false))
                .toList();
        AbsorbedList.FORMAT.create(
                storage,
                new Path(state.target(), AbsorbedList.NAME),
                new AbsorbedList(sources, outputs, AbsorbedList.Dropped.NONE, true));
        return sources.size();
    }
}
