package io.camus.core.note;

import io.camus.core.json.StoredJson;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.BinaryOperator;
import java.util.stream.Stream;

/** The last sweeps and cleans of the topics under one root. Topics are spelt as in paths, and times are epoch milliseconds. */
public record UpkeepNote(List<Sweep> sweeps, List<Clean> cleans) {
    public static final UpkeepNote EMPTY = new UpkeepNote(List.of(), List.of());

    static final StoredJson<UpkeepNote> FORMAT = new StoredJson<>(UpkeepNote.class);

    /** What a command last did to one of a topic's directories. */
    public sealed interface Entry {
        String topic();

        /** The name that the sweeper's settings give that directory, such as daily. */
        String directory();

        Outcome outcome();
    }

    /**
     * How the work on a topic ended.
     *
     * @param exitCode what the command would have exited with for this topic alone
     * @param problem the first of the gravest messages; empty if the code is 0
     */
    public record Outcome(long time, int exitCode, String problem) {}

    /**
     * A sweep into a directory.
     *
     * @param paths where that directory lies, once for each layout; relative to the root if within it
     * @param newestFolder the newest folder in it, whichever sweep made that; empty if none is named for a time
     * @param newestFolderStart the time that it is named for; 0 if there is none
     */
    public record Sweep(
            String topic,
            String directory,
            Outcome outcome,
            List<String> paths,
            String newestFolder,
            long newestFolderStart,
            Merged merged)
            implements Entry {}

    /** The folders that a sweep made, the files and records that went into them, and the records that it dropped. */
    public record Merged(long folders, long files, long records, long duplicates) {}

    /**
     * A clean of a source directory.
     *
     * @param deleted the source files that went
     * @param expired the swept files that went
     */
    public record Clean(String topic, String directory, Outcome outcome, Removed deleted, Removed expired)
            implements Entry {}

    /** Data files that a clean removed. */
    public record Removed(long files, long bytes) {}

    /** The entries of both notes. Of two for one directory of a topic the later stays, or in a tie this note's. */
    UpkeepNote merge(UpkeepNote other) {
        return new UpkeepNote(latest(sweeps, other.sweeps), latest(cleans, other.cleans));
    }

    private static <E extends Entry> List<E> latest(List<E> some, List<E> others) {
        Map<E, E> latest = new TreeMap<>(Comparator.comparing(Entry::topic).thenComparing(Entry::directory));
        BinaryOperator<E> later = BinaryOperator.maxBy(
                Comparator.comparingLong(entry -> entry.outcome().time()));
        Stream.concat(some.stream(), others.stream()).forEach(entry -> latest.merge(entry, entry, later));
        return List.copyOf(latest.values());
    }
}
