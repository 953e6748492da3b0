package io.camus.core.swept;

import io.camus.core.ledger.StoredJson;
import io.camus.core.storage.Storage;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import org.apache.hadoop.fs.Path;

/**
 * The list in a swept directory. It is written with the directory's files, and replaced only with them.
 *
 * @param sources every source file whose records are in the directory, also those since deleted
 * @param outputs the directory's data files
 */
public record Absorbed(List<Source> sources, List<Output> outputs) {
    public static final String NAME = "_absorbed.json.gz";
    public static final StoredJson<Absorbed> FORMAT = new StoredJson<>(Absorbed.class, 1);

    /**
     * A source file as it was when it was read.
     *
     * @param path relative to the topic's source directory
     * @param modified epoch milliseconds; -1 if no sweep read it, and an operator only vouched for it
     */
    public record Source(String path, long size, long modified) {
        public Source adopted() {
            return new Source(path, size, -1);
        }
    }

    /** A data file of the swept directory. Its records are -1 if it was adopted, not written by a sweep. */
    public record Output(String name, long size, long records) {}

    /** The list in a directory; nothing if it has none. */
    public static Optional<Absorbed> read(Storage storage, Path directory) throws IOException {
        try {
            return Optional.of(FORMAT.read(storage, new Path(directory, NAME)));
        } catch (FileNotFoundException e) {
            return Optional.empty();
        }
    }

    /** The source files that a directory provably holds: none unless it has a list, and every output that is listed. */
    public static Map<String, Source> proven(Storage storage, Path directory) throws IOException {
        List<Storage.Entry> entries = storage.list(directory);
        return entries.isEmpty()
                ? Map.of()
                : read(storage, directory)
                        .filter(list -> list.missingOutput(entries).isEmpty())
                        .map(Absorbed::sourcesByPath)
                        .orElse(Map.of());
    }

    public Map<String, Source> sourcesByPath() {
        return sources.stream().collect(Collectors.toMap(Source::path, source -> source));
    }

    /** One of the listed outputs that is not among a directory's entries, with its size. */
    public Optional<String> missingOutput(List<Storage.Entry> entries) {
        Map<String, Long> sizes = entries.stream().collect(Collectors.toMap(Storage.Entry::name, Storage.Entry::size));
        return outputs.stream()
                .filter(output -> !Long.valueOf(output.size()).equals(sizes.get(output.name())))
                .map(Output::name)
                .findFirst();
    }
}
