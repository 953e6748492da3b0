package io.camus.core.swept;

import io.camus.core.Causes;
import io.camus.core.storage.Checksums;
import io.camus.core.storage.Storage;
import java.io.IOException;
import java.util.Optional;
import java.util.OptionalLong;
import org.apache.hadoop.fs.Path;

/** Reads a swept file back, and compares it with what its directory's list says of it. */
public final class SweptFiles {
    /** Reads a file that has no checksum to its end, and gives the number of its records, if its format allows. */
    public interface Counter {
        OptionalLong count(Path file) throws IOException;
    }

    private SweptFiles() {}

    /** What is wrong with the file, and what to do about it. */
    public static Optional<String> findDamage(
            Storage storage, Path directory, AbsorbedList.Output output, Counter counter) {
        Path file = new Path(directory, output.name());
        try {
            if (storage.find(file)
                    .filter(found -> found.size() == output.size())
                    .isEmpty()) {
                return Optional.of(missing(file));
            } else if (output.hasChecksum()) {
                return output.checksum().equals(Checksums.of(storage, file))
                        ? Optional.empty()
                        : Optional.of(changed(file));
            }
            boolean hasOtherCount =
                    counter.count(file).stream().anyMatch(count -> output.records() >= 0 && count != output.records());
            return hasOtherCount ? Optional.of(changed(file)) : Optional.empty();
        } catch (IOException | RuntimeException e) {
            return Optional.of(damage(file, "can't be read (" + Causes.describe(e) + ")"));
        }
    }

    public static String missing(Path file) {
        return damage(file, "is missing or has another size than when it was swept");
    }

    public static String changed(Path file) {
        return damage(file, "no longer holds what it was written with");
    }

    private static String damage(Path file, String fault) {
        return file + " " + fault + ". Restore it, or run 'verify --repair'";
    }
}
