package io.camus.sweep.plan;

import io.camus.core.cli.Table;
import io.camus.core.layout.DataFileName;
import io.camus.core.layout.PathLevel;
import io.camus.core.layout.PathTemplate;
import io.camus.core.layout.TopicLayout;
import io.camus.core.storage.PathTree;
import io.camus.core.storage.Storage;
import io.camus.core.swept.AbsorbedList;
import java.io.IOException;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.apache.hadoop.fs.Path;

/**
 * Finds a topic's folders by the job's layout. Directories in Camus's own layout are found beside those, since a job may
 * have used that before.
 */
public final class FolderFinder {
    /**
     * What a source directory holds.
     *
     * @param folders oldest first
     * @param unplaced one file from each place that belongs to no folder
     */
    public record Found(List<SweepFolder> folders, List<Path> unplaced) {
        private static Found nothing() {
            return new Found(new ArrayList<>(), new ArrayList<>());
        }

        /** The words for the files that were left out; nothing if none was. */
        public Optional<String> describeUnplaced(String topic) {
            return unplaced.stream()
                    .findFirst()
                    .map(example ->
                            "Topic %s: %s%s not fit the job's layout, and so can't be swept or cleaned. Move such files away or, if a load wrote them, place them again with the reload command."
                                    .formatted(
                                            topic,
                                            example,
                                            unplaced.size() == 1
                                                    ? " does"
                                                    : " and files in " + Table.count(unplaced.size() - 1, "more place")
                                                            + " do"));
        }
    }

    private final Storage storage;
    private final TopicDirectories topic;
    private final boolean isWholeTopic;
    private final boolean isByDay;
    private final List<PathLevel> levels;
    private final FolderNames classic;
    private final FolderNames own;

    /** A finder of days, of the folders of another Joda pattern or, if that is empty, of the whole topic as one. */
    public FolderFinder(Storage storage, TopicDirectories topic, String pattern) {
        this.storage = storage;
        this.topic = topic;
        this.isWholeTopic = pattern.isEmpty();
        this.isByDay = pattern.equals(SweepFolder.DAYS);
        this.levels = topic.layout().levels();
        this.classic = new FolderNames(TopicLayout.NONE.with(PathLevel.ofPattern(pattern)), topic.name(), Optional::of);
        this.own = topic.layout().isKnown()
                ? new FolderNames(topic.layout(), topic.name(), isByDay ? PathLevel::withoutTimeOfDay : Optional::of)
                : classic;
    }

    public Found find() throws IOException {
        if (isWholeTopic && !topic.isSourceShared()) {
            return new Found(List.of(SweepFolder.WHOLE_TOPIC), List.of());
        }
        Found found = Found.nothing();
        searchBelow("", 0, found);
        Map<String, SweepFolder> byName = new TreeMap<>();
        Map<String, Boolean> isSwept = new HashMap<>();
        for (SweepFolder part : found.folders()) {
            SweepFolder folder =
                    isByDay && topic.layout().isKnown() && topic.swept().isPresent()
                            ? asSweptBefore(part, isSwept)
                            : part;
            byName.merge(folder.name(), folder, (one, other) -> one.with(other.directories()));
        }
        isSwept.forEach((name, swept) -> found.unplaced()
                .removeIf(file -> swept && PathTree.isWithin(file, PathTree.below(topic.source(), name))));
        return new Found(
                byName.values().stream()
                        .sorted(Comparator.comparing(SweepFolder::start))
                        .toList(),
                found.unplaced());
    }

    /** A day that was swept as one before the layout got a further field stays one. */
    private SweepFolder asSweptBefore(SweepFolder folder, Map<String, Boolean> isSwept) throws IOException {
        for (int end = folder.name().indexOf('/'); end > 0; end = folder.name().indexOf('/', end + 1)) {
            String outer = folder.name().substring(0, end);
            if (!isSwept.containsKey(outer)) {
                isSwept.put(
                        outer,
                        storage.exists(
                                new Path(PathTree.below(topic.swept().orElseThrow(), outer), AbsorbedList.NAME)));
            }
            if (isSwept.getOrDefault(outer, false)) {
                return new SweepFolder(outer, folder.start(), folder.end(), folder.directories()).with(List.of(outer));
            }
        }
        return folder;
    }

    /** The folder that a swept directory's name stands for, without its source directories. */
    public Optional<SweepFolder> named(String name) {
        return isWholeTopic
                ? Optional.of(SweepFolder.WHOLE_TOPIC).filter(whole -> name.isEmpty())
                : own.named(name).or(() -> classic.named(name));
    }

    /** The folders that the directories below a swept one, or below one that is laid out like it, are named for. */
    public List<SweepFolder> namedIn(Path swept) throws IOException {
        List<SweepFolder> folders = new ArrayList<>();
        Deque<Path> unvisited = new ArrayDeque<>(List.of(swept));
        while (!unvisited.isEmpty()) {
            Path directory = unvisited.remove();
            named(PathTree.relative(directory, swept)).ifPresent(folders::add);
            if (directory.depth() - swept.depth() < Math.max(own.depth(), classic.depth())) {
                storage.list(directory).stream()
                        .filter(entry -> entry.isDirectory() && !entry.isHidden())
                        .map(Storage.Entry::path)
                        .sorted()
                        .forEach(unvisited::add);
            }
        }
        return folders;
    }

    /** The folder of a path that is relative to the source directory. */
    public Optional<SweepFolder> holding(String path) {
        List<String> names = List.of(path.split("/"));
        return isWholeTopic
                ? Optional.of(SweepFolder.WHOLE_TOPIC)
                : Stream.of(own, classic)
                        .filter(layout -> layout.depth() <= names.size())
                        .flatMap(layout -> layout.of(String.join("/", names.subList(0, layout.depth()))).stream())
                        .findFirst();
    }

    private void searchBelow(String directory, int depth, Found found) throws IOException {
        for (Storage.Entry entry : storage.list(PathTree.below(topic.source(), directory))) {
            if (entry.isDirectory()
                    && !entry.isHidden()
                    && !topic.others().contains(entry.path())
                    && !isAnotherTopic(entry.name(), depth)) {
                search(PathTree.relative(entry.path(), topic.source()), depth + 1, found);
            } else if (SourceFile.isData(entry)) {
                report(entry, found);
            }
        }
    }

    private void search(String directory, int depth, Found found) throws IOException {
        Optional<SweepFolder> byOwn = depth == own.depth() ? own.of(directory) : Optional.empty();
        Optional<SweepFolder> byClassic =
                depth == classic.depth() && !topic.isSourceShared() ? classic.of(directory) : Optional.empty();
        if (byOwn.isPresent() || (byClassic.isPresent() && depth >= own.depth())) {
            found.folders().add(byOwn.or(() -> byClassic).orElseThrow());
        } else if (byClassic.isPresent()) {
            searchDay(byClassic.get(), depth, found);
        } else if (depth < Math.max(own.depth(), classic.depth())) {
            searchBelow(directory, depth, found);
        } else {
            SourceFile.findAny(storage, PathTree.below(topic.source(), directory))
                    .ifPresent(file -> report(file, found));
        }
    }

    /** A day that the job's layout parts further stays one folder if it has files from before. */
    private void searchDay(SweepFolder day, int depth, Found found) throws IOException {
        Found parts = Found.nothing();
        searchBelow(day.name(), depth, parts);

        found.folders().addAll(!parts.unplaced().isEmpty() ? List.of(day) : parts.folders());
    }

    private boolean isAnotherTopic(String name, int depth) {
        return depth < levels.size()
                && levels.get(depth).has(PathTemplate.Kind.TOPIC)
                && levels.get(depth)
                        .fixedName(topic.name())
                        .filter(own -> !own.equals(name))
                        .isPresent();
    }

    private void report(Storage.Entry file, Found found) {
        if (!topic.isSourceShared() || DataFileName.resembles(file.name(), topic.name())) {
            found.unplaced().add(file.path());
        }
    }
}
