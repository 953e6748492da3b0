package io.camus.core.swept;

import io.camus.core.json.StoredJson;
import io.camus.core.storage.PathTree;
import io.camus.core.storage.Storage;
import java.io.IOException;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.NavigableMap;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.BiPredicate;
import java.util.function.BinaryOperator;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.hadoop.fs.Path;
import org.joda.time.LocalDateTime;
import org.joda.time.format.DateTimeFormat;
import org.joda.time.format.DateTimeFormatter;

/** The periods whose swept directories have passed their retention. Each has a file, which is written before they go. */
public record ExpiredPeriods(Storage storage, Path swept) {
    private static final StoredJson<Expired> FORMAT = new StoredJson<>(Expired.class);
    private static final DateTimeFormatter TIME = DateTimeFormat.forPattern("yyyyMMdd'T'HHmm");
    private static final Pattern NAME = Pattern.compile("(\\d{8}T\\d{4})-(\\d{8}T\\d{4})\\..+\\.json\\.gz");

    /** The directories of one period, relative to the topic's swept directory. */
    record Expired(List<String> folders) {}

    /** Notes a period by its local times. */
    public void add(LocalDateTime start, LocalDateTime end, List<String> folders, String run) throws IOException {
        FORMAT.create(
                storage,
                new Path(directory(), TIME.print(start) + "-" + TIME.print(end) + "." + run + ".json.gz"),
                new Expired(folders));
    }

    /** Tells whether the stretch from one local time to another has expired. */
    public BiPredicate<LocalDateTime, LocalDateTime> read() throws IOException {
        NavigableMap<LocalDateTime, LocalDateTime> ends = new TreeMap<>();
        for (Storage.Entry entry : storage.list(directory())) {
            Matcher name = NAME.matcher(entry.name());
            if (name.matches()) {
                ends.merge(
                        TIME.parseLocalDateTime(name.group(1)),
                        TIME.parseLocalDateTime(name.group(2)),
                        BinaryOperator.maxBy(Comparator.naturalOrder()));
            }
        }
        return (start, end) -> ends.floorEntry(start) != null
                && !end.isAfter(ends.floorEntry(start).getValue());
    }

    /** The directories that have expired. */
    public Set<Path> directories() throws IOException {
        Set<Path> expired = new HashSet<>();
        for (Storage.Entry entry : storage.list(directory())) {
            if (NAME.matcher(entry.name()).matches()) {
                FORMAT.read(storage, entry.path())
                        .folders()
                        .forEach(folder -> expired.add(PathTree.below(swept, folder)));
            }
        }
        return expired;
    }

    private Path directory() {
        return new Path(SweptDirectories.homeOf(swept), "expired");
    }
}
