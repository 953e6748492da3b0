package io.camus.core.swept;

import io.camus.core.storage.Checksums;
import io.camus.core.storage.PathTree;
import io.camus.core.storage.Storage;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.BinaryOperator;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.hadoop.fs.Path;

/**
 * The swept directories that hold records which a reload has replaced, and must be made again from their sources. Each has
 * an empty file as its flag. A flag names the version of the directory, so one that is created late or twice does no harm.
 */
public record StaleFolders(Storage storage, Path swept) {
    private static final Pattern NAME = Pattern.compile("_(\\p{XDigit}{8})-(\\d{1,9})");

    /**
     * One flag.
     *
     * @param folder the directory's path below the topic's swept one
     * @param version the checksum of its list of absorbed files
     * @param remaining how many of the listed sources were not replaced, and so must still be there
     */
    public record Flag(String folder, String version, int remaining, Path file) {}

    /** The flag for a directory as it is now. */
    public Path flagFor(String folder, int remaining) throws IOException {
        return new Path(
                PathTree.below(directory(), folder), "_" + versionOf(folder).orElseThrow() + "-" + remaining);
    }

    public List<Flag> flags() throws IOException {
        List<Flag> flags = new ArrayList<>();
        for (Storage.Entry file : PathTree.files(storage, directory())) {
            Matcher name = NAME.matcher(file.name());
            if (name.matches()) {
                flags.add(new Flag(
                        PathTree.relative(file.path().getParent(), directory()),
                        name.group(1),
                        Integer.parseInt(name.group(2)),
                        file.path()));
            }
        }
        return flags;
    }

    /** The flags that are meant for the directories as they are now, by folder. Of several, the last reload's leaves the fewest sources. */
    public SortedMap<String, Flag> current() throws IOException {
        SortedMap<String, Flag> current = new TreeMap<>();
        for (Flag flag : flags()) {
            if (versionOf(flag.folder()).equals(Optional.of(flag.version()))) {
                current.merge(flag.folder(), flag, BinaryOperator.minBy(Comparator.comparingInt(Flag::remaining)));
            }
        }
        return current;
    }

    /** Deletes the flags of directories that have since been replaced or removed. Only a swap can do either, once it is committed. */
    public void tidy() throws IOException {
        for (Flag flag : flags()) {
            if (!versionOf(flag.folder()).equals(Optional.of(flag.version()))) {
                storage.delete(flag.file());
                PathTree.prune(storage, flag.file().getParent(), directory().depth());
            }
        }
    }

    private Optional<String> versionOf(String folder) throws IOException {
        try {
            return Optional.of(Checksums.of(storage, new Path(PathTree.below(swept, folder), AbsorbedList.NAME)));
        } catch (FileNotFoundException e) {
            return Optional.empty();
        }
    }

    private Path directory() {
        return new Path(SweptDirectories.homeOf(swept), "stale");
    }
}
