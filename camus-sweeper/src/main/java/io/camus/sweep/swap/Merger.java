package io.camus.sweep.swap;

import io.camus.core.storage.Storage;
import java.io.IOException;
import java.util.List;
import org.apache.hadoop.fs.Path;

/** Writes the records of some files into new ones, without the duplicates. */
public interface Merger {
    /**
     * What a merge made.
     *
     * @param files durable, and counted by reading them back
     * @param read the records that were read
     * @param keyless those of them that have no key, and were kept whatever else they share
     */
    record Merged(List<File> files, long read, long duplicates, long keyless) {
        public long written() {
            return files.stream().mapToLong(File::records).sum();
        }
    }

    /** A file that was written at {@code path}, under the name that it is to have. */
    record File(String path, long size, long records) {}

    /** Merges, writing only under {@code work}. Fails, naming the file, if an input can't be read to its end. */
    Merged merge(List<Storage.Entry> inputs, Path work) throws IOException;
}
