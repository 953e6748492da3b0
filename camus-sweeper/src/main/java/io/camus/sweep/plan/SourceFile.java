package io.camus.sweep.plan;

import io.camus.core.layout.DataFileName;
import io.camus.core.storage.Storage;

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
}
