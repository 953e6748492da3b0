package io.camus.sweep.plan;

import io.camus.core.layout.Layout;
import io.camus.core.layout.PathLevel;
import io.camus.core.layout.TopicLayout;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.joda.time.DateTimeZone;

/** Tells, for one layout, which folder a source directory belongs to. Times are local, and so are read as if in UTC. */
final class FolderNames {
    private final Layout sources;
    private final Layout folders;
    private final int depth;

    /** Names folders as a layout names its directories, but for the levels that {@code grouping} changes or leaves out. */
    FolderNames(TopicLayout layout, String topic, Function<PathLevel, Optional<PathLevel>> grouping) {
        List<PathLevel> levels = layout.levels();
        this.depth = IntStream.range(0, levels.size())
                        .filter(level -> grouping.apply(levels.get(level)).isPresent())
                        .max()
                        .orElse(-1)
                + 1;
        this.sources = layout.with(levels.subList(0, depth)).bind(topic, DateTimeZone.UTC);
        this.folders = layout.with(levels.stream()
                        .flatMap(level -> grouping.apply(level).stream())
                        .toList())
                .bind(topic, DateTimeZone.UTC);
    }

    /** How far below the source lie the directories that tell a folder. */
    int depth() {
        return depth;
    }

    /** The folder of a source directory of that depth. */
    Optional<SweepFolder> of(String directory) {
        return sources.parse(directory)
                .flatMap(key -> named(folders.path(key)))
                .map(folder -> folder.with(List.of(directory)));
    }

    /** The folder that has a name, without its source directories. */
    Optional<SweepFolder> named(String name) {
        return folders.parse(name)
                .flatMap(folders::period)
                .map(period -> new SweepFolder(
                        name,
                        period.getStart().toLocalDateTime(),
                        period.getEnd().toLocalDateTime(),
                        List.of()));
    }
}
