package io.camus.etl.verify;

import io.camus.core.Causes;
import io.camus.core.cli.Table;
import io.camus.core.ledger.StoredJson;
import io.camus.core.storage.Checksums;
import io.camus.core.storage.Storage;
import io.camus.core.swept.Absorbed;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.apache.hadoop.fs.Path;

/** Reads the files of a swept directory, and compares them with its list. */
public final class SweptCheck {
    /** How many files were read, and what is wrong with them. */
    public record Result(long files, List<String> problems) {}

    private SweptCheck() {}

    /** Checks a directory, unless it was last swept before {@code since}. The counter is for files that have no checksum. */
    public static Result of(Storage storage, Path directory, long since, RecordCounter counter) throws IOException {
        Path listFile = new Path(directory, Absorbed.NAME);
        Optional<Storage.Entry> before = storage.find(listFile);
        if (before.isEmpty() || before.get().modified() < since) {
            return new Result(0, List.of());
        }
        List<Absorbed.Output> outputs;
        try {
            outputs = Absorbed.read(storage, directory).map(Absorbed::outputs).orElse(List.of());
        } catch (StoredJson.UnreadableException e) {
            return new Result(0, List.of(e.getMessage() + "."));
        }
        List<String> problems = new ArrayList<>();
        for (Absorbed.Output output : outputs) {
            Path file = new Path(directory, output.name());
            fault(storage, file, output, counter)
                    .ifPresent(fault -> problems.add(
                            "The swept file %s %s. Restore it or, if all its sources are still there, delete the directory and sweep again."
                                    .formatted(file, fault)));
        }
        // A sweep that has replaced the directory meanwhile has read its new files back itself.
        return storage.find(listFile).equals(before) ? new Result(outputs.size(), problems) : new Result(0, List.of());
    }

    private static Optional<String> fault(Storage storage, Path file, Absorbed.Output output, RecordCounter counter) {
        try {
            Optional<Storage.Entry> found = storage.find(file);
            if (found.isEmpty() || found.get().size() != output.size()) {
                return Optional.of(
                        found.isEmpty() ? "is missing" : "has " + found.get().size() + " bytes, not " + output.size());
            } else if (!output.checksum().equals(Checksums.NONE)) {
                return output.checksum().equals(Checksums.of(storage, file))
                        ? Optional.empty()
                        : Optional.of("has another checksum than when it was written");
            }
            return counter.count(storage, file, output.name().replaceFirst("^[^.]*", ""))
                    .filter(count -> output.records() >= 0 && count.found() != output.records())
                    .map(count -> "holds " + Table.count(count.found(), "record") + ", not " + output.records());
        } catch (IOException | RuntimeException e) {
            return Optional.of("can't be read (" + Causes.describe(e) + ")");
        }
    }
}
