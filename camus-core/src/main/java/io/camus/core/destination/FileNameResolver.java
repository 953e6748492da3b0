package io.camus.core.destination;

import io.camus.core.storage.ParallelIo;
import io.camus.core.storage.Storage;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.apache.hadoop.fs.Path;

/** Settles the name of every file before the commit, so that publishing never has to choose, or to overwrite. */
final class FileNameResolver {
    private final Storage storage;
    private final ParallelIo parallel;

    FileNameResolver(Storage storage, ParallelIo parallel) {
        this.storage = storage;
        this.parallel = parallel;
    }

    /** A file whose name is taken gets the commit's number before its extension. */
    List<StagedFile> settle(List<StagedFile> files, long number) throws IOException {
        List<Boolean> taken = parallel.map(files, this::isTaken);
        Set<String> used = new HashSet<>();
        List<StagedFile> settled = new ArrayList<>();
        for (int i = 0; i < files.size(); i++) {
            StagedFile file = files.get(i);
            if (file.kind() == StagedFile.Kind.MARKER || file.isWithdrawal()) {
                // Its name is its meaning, and one that is there already means the same.
                if (used.add(file.path())) {
                    settled.add(file);
                }
                continue;
            }
            boolean free = !taken.get(i) && used.add(file.path());
            for (int attempt = 1; !free; attempt++) {
                file = files.get(i).renamed("-" + number + (attempt == 1 ? "" : "-" + attempt));
                free = used.add(file.path()) && !isTaken(file);
            }
            settled.add(file);
        }
        return settled;
    }

    private boolean isTaken(StagedFile file) {
        try {
            // In this order: a carried file that someone has just published does not take its own name.
            return file.kind() != StagedFile.Kind.MARKER
                    && !file.isWithdrawal()
                    && storage.exists(new Path(file.path()))
                    && storage.exists(new Path(file.staged()));
        } catch (IOException e) {
            // One unreadable directory must not stop every topic. If the name is taken, the file waits, and the next
            // commit settles it again.
            return false;
        }
    }
}
