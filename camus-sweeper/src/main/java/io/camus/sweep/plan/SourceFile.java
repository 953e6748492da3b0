package io.camus.sweep.plan;

import io.camus.core.layout.DataFileName;
import io.camus.core.storage.Storage;
import java.io.IOException;
import java.util.Optional;
import org.apache.hadoop.fs.Path;

/**
 * A data file in a folder.
 *
 * @param path relative to the topic's source directory
 */
public record SourceFile(String path, Storage.Entry entry) {
    public long size() {
        return entry.size();
    }

    public long modified() {
        return entry.modified();
    }

    static boolean isData(Storage.Entry entry) {
        return !entry.isDirectory()
                && (!entry.isHidden()
                        || DataFileName.isHiddenData(
                                entry.name(), entry.path().getParent().toString()));
    }

    /** One data file at any depth of a directory. */
    static Optional<Storage.Entry> findAny(Storage storage, Path directory) throws IOException {
        for (Storage.Entry entry : storage.list(directory)) {
            Optional<Storage.Entry> found = entry.isDirectory() && !entry.isHidden()
                    ? findAny(storage, entry.path())
                    : Optional.of(entry).filter(SourceFile::isData);
            if (found.isPresent()) {
                return found;
            }
        }
        return Optional.empty();
    }
}
