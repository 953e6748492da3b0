package io.camus.etl.admin.verify;

import io.camus.core.storage.Checksums;
import io.camus.core.storage.PathTree;
import io.camus.core.storage.Storage;
import io.camus.core.swept.AbsorbedList;
import io.camus.core.swept.CleanReceipt;
import io.camus.core.swept.ExpiredPeriods;
import java.io.IOException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.apache.hadoop.fs.Path;

/** Accounts for files that the cleaner has deleted, by its receipts. It reads each receipt and each swept directory once. */
final class CleanedFiles {
    /** Deep enough for any partitioner's directories below a topic's. */
    private static final int ANCESTORS = 34;

    private final Storage storage;
    private final Map<Path, Set<Path>> expired = new HashMap<>();
    private final Map<Path, Map<Path, List<CleanReceipt.Deleted>>> receipts = new HashMap<>();
    private final Map<String, Map<String, List<AbsorbedList.Source>>> swept = new HashMap<>();

    CleanedFiles(Storage storage) {
        this.storage = storage;
    }

    Optional<CleanReceipt.Deleted> receipt(Path file, long size) throws IOException {
        Path directory = file.getParent();
        for (int level = 0; directory != null && level < ANCESTORS; directory = directory.getParent(), level++) {
            if (!receipts.containsKey(directory)) {
                receipts.put(directory, CleanReceipt.readAll(storage, directory));
            }
            Optional<CleanReceipt.Deleted> deleted =
                    receipts.getOrDefault(directory, Map.of()).getOrDefault(file, List.of()).stream()
                            .filter(gone -> gone.size() == size)
                            .findFirst();
            if (deleted.isPresent()) {
                return deleted;
            }
        }
        return Optional.empty();
    }

    /** Whether the directory that a file was swept into lists it with the checksum that it was committed with, and still has its own files. */
    boolean isStillSwept(CleanReceipt.Deleted file, String checksum) throws IOException {
        if (!swept.containsKey(file.sweptInto())) {
            swept.put(
                    file.sweptInto(),
                    AbsorbedList.readIfWhole(storage, new Path(file.sweptInto()))
                            .map(AbsorbedList::sourcesByPath)
                            .orElse(Map.of()));
        }
        return lists(file, checksum);
    }

    /** Whether the directory that a file was swept into has passed its own retention. */
    boolean hasExpired(CleanReceipt.Deleted file) throws IOException {
        Path directory = new Path(file.sweptInto());
        for (Path root = directory.getParent(); !root.isRoot(); root = root.getParent()) {
            if (!expired.containsKey(root)) {
                expired.put(root, new ExpiredPeriods(storage, root).directories());
            }
            if (expired.getOrDefault(root, Set.of()).stream().anyMatch(gone -> PathTree.isWithin(directory, gone))) {
                return true;
            }
        }
        return false;
    }

    /** A list names a file from the source directory on, and a receipt from the topic's, which may be the same. */
    private boolean lists(CleanReceipt.Deleted file, String checksum) {
        return Stream.of(file.path(), file.path().substring(file.path().indexOf('/') + 1))
                .flatMap(path -> swept.getOrDefault(file.sweptInto(), Map.of()).getOrDefault(path, List.of()).stream())
                .anyMatch(source ->
                        source.checksum().equals(checksum) || !source.hasChecksum() || checksum.equals(Checksums.NONE));
    }
}
