package io.camus.sweep.plan;

import io.camus.core.storage.Storage;
import io.camus.core.swept.Absorbed;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import org.apache.hadoop.fs.Path;
import org.joda.time.LocalDateTime;
import org.joda.time.format.DateTimeFormat;
import org.joda.time.format.DateTimeFormatter;

/**
 * A day, an hour or a whole topic: what is swept into one directory.
 *
 * @param name its path below the topic's source directory, and below the swept one; empty for a whole topic
 * @param start the local time that its name stands for
 */
public record Folder(String name, LocalDateTime start) {
    public static final String DAYS = "YYYY/MM/dd";
    static final Folder WHOLE_TOPIC = new Folder("", new LocalDateTime(0, org.joda.time.DateTimeZone.UTC));

    /** The folders whose paths fit a Joda pattern, oldest first. */
    public static List<Folder> find(Storage storage, Path source, String pattern) throws IOException {
        DateTimeFormatter format = DateTimeFormat.forPattern(pattern).withLocale(Locale.US);
        List<String> names = directoriesIn(storage, source);
        for (int depth = format.print(0).split("/").length; depth > 1; depth--) {
            List<String> deeper = new ArrayList<>();
            for (String name : names) {
                directoriesIn(storage, source.suffix("/" + name)).forEach(child -> deeper.add(name + "/" + child));
            }
            names = deeper;
        }
        return names.stream()
                .flatMap(name -> parse(name, format).stream())
                .sorted(Comparator.comparing(Folder::start))
                .toList();
    }

    private static Optional<Folder> parse(String name, DateTimeFormatter format) {
        try {
            LocalDateTime start = format.parseLocalDateTime(name);
            // "26/3/1" would parse, and pass for a day of antiquity.
            return format.print(start).equals(name) ? Optional.of(new Folder(name, start)) : Optional.empty();
        } catch (IllegalArgumentException e) {
            return Optional.empty();
        }
    }

    /** Names that start with a dot or an underscore are markers and work in progress, to every reader. */
    public static boolean isHidden(Storage.Entry entry) {
        return entry.name().startsWith("_")
                || entry.name().startsWith(".")
                || entry.name().endsWith("._COPYING_");
    }

    static List<String> directoriesIn(Storage storage, Path directory) throws IOException {
        return storage.list(directory).stream()
                .filter(entry -> entry.isDirectory() && !isHidden(entry))
                .map(Storage.Entry::name)
                .sorted()
                .toList();
    }

    public Path in(Path root) {
        return name.isEmpty() ? root : root.suffix("/" + name);
    }

    /** Its data files at any depth, in the order of their paths, which are relative to {@code source}. */
    public List<Absorbed.Source> files(Storage storage, Path source) throws IOException {
        List<Absorbed.Source> files = new ArrayList<>();
        for (Storage.Entry entry : storage.list(in(source))) {
            String path = name.isEmpty() ? entry.name() : name + "/" + entry.name();
            if (!isHidden(entry)) {
                files.addAll(
                        entry.isDirectory()
                                ? new Folder(path, start).files(storage, source)
                                : List.of(new Absorbed.Source(path, entry.size(), entry.modified())));
            }
        }
        files.sort(Comparator.comparing(Absorbed.Source::path));
        return files;
    }
}
