package io.camus.core.note;

import io.camus.core.json.StoredJson;
import io.camus.core.storage.Storage;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.hadoop.fs.Path;

/** One note in a directory. It is replaced by creating the next in a numbered series, so that a reader always finds a whole one. */
record NoteSeries<T>(Storage storage, Path directory, String name, StoredJson<T> format) {
    private static final Pattern FILE = Pattern.compile("([^.]+)\\.(\\d{12})\\.note\\.json\\.gz");

    /** One file of a series. */
    record Version(String series, long number, Storage.Entry file) {}

    /** The files of every series in a directory. */
    static List<Version> versionsIn(Storage storage, Path directory) throws IOException {
        List<Version> versions = new ArrayList<>();
        for (Storage.Entry entry : storage.list(directory)) {
            Matcher file = FILE.matcher(entry.name());
            if (file.matches()) {
                versions.add(new Version(file.group(1), Long.parseLong(file.group(2)), entry));
            }
        }
        return versions;
    }

    boolean exists() throws IOException {
        return !versions().isEmpty();
    }

    Optional<T> read() throws IOException {
        while (true) {
            try {
                return readNewest(versions());
            } catch (FileNotFoundException e) {
                // It has just been replaced.
            }
        }
    }

    /** Replaces the note by what {@code change} makes of it, and says whether that differed. A damaged note counts as none. */
    boolean update(Function<Optional<T>, T> change) throws IOException {
        while (true) {
            List<Version> versions = versions();
            Optional<T> before;
            try {
                before = readNewest(versions);
            } catch (FileNotFoundException e) {
                continue;
            } catch (StoredJson.UnreadableException e) {
                before = Optional.empty();
            }
            T after = change.apply(before);
            if (before.equals(Optional.of(after))) {
                return false;
            }
            long next = versions.isEmpty() ? 1 : versions.get(0).number() + 1;
            if (storage.createIfAbsent(
                    new Path(directory, String.format(Locale.ROOT, "%s.%012d.note.json.gz", name, next)),
                    format.encode(after))) {
                for (Version old : versions) {
                    storage.delete(old.file().path());
                }
                return true;
            }
        }
    }

    private Optional<T> readNewest(List<Version> versions) throws IOException {
        return versions.isEmpty()
                ? Optional.empty()
                : Optional.of(format.read(storage, versions.get(0).file().path()));
    }

    /** The newest first. */
    private List<Version> versions() throws IOException {
        return versionsIn(storage, directory).stream()
                .filter(version -> version.series().equals(name))
                .sorted(Comparator.comparingLong(Version::number).reversed())
                .toList();
    }
}
