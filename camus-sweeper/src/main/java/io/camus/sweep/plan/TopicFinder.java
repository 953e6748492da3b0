package io.camus.sweep.plan;

import io.camus.core.CamusException;
import io.camus.core.Causes;
import io.camus.core.ExitCode;
import io.camus.core.layout.DataFileName;
import io.camus.core.layout.PathLevel;
import io.camus.core.layout.ReservedNames;
import io.camus.core.layout.TopicLayout;
import io.camus.core.settings.TopicSpelling;
import io.camus.core.storage.PathTree;
import io.camus.core.storage.Storage;
import io.camus.sweep.settings.PerTopicKeys;
import io.camus.sweep.settings.SweepSettings;
import java.io.IOException;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.BiConsumer;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;

/** Finds the selected topics: by their layouts, and by looking for directories that hold one named {@code hourly}. */
public final class TopicFinder {
    private static final int DEEPEST = 4;
    private static final String USUAL_SOURCE = "hourly";

    private final Storage storage;
    private final Configuration conf;
    private final BiConsumer<ExitCode, String> notes;
    private final String sourceName;
    private final Optional<String> sweptName;

    /** A finder that tells {@code notes} of each topic whose files it has to leave alone. */
    public TopicFinder(Storage storage, Configuration conf, BiConsumer<ExitCode, String> notes) {
        this.storage = storage;
        this.conf = conf;
        this.notes = notes;
        this.sourceName = SweepSettings.SOURCE_SUBDIR.from(conf);
        this.sweptName = SweepSettings.DEST_SUBDIR.from(conf);
    }

    /** The topics that the settings select and {@code wanted} accepts, most urgent first. */
    public List<TopicDirectories> find(Predicate<String> wanted) throws IOException {
        Path root = TopicDirectories.sourceRoot(conf);
        if (!storage.exists(root)) {
            throw CamusException.usage(
                    "The source directory " + root + " does not exist. Check " + SweepSettings.SOURCE.key() + ".");
        }
        Predicate<List<String>> selected = names -> names.stream().anyMatch(wanted) && isSelected(names);
        Map<String, Path> ownRoots = ownRoots();
        List<TopicDirectories> topics = new ArrayList<>(
                under(root, TopicDirectories.destinationRoot(root, conf), selected, Set.copyOf(ownRoots.values())));
        for (Map.Entry<String, Path> own : ownRoots.entrySet()) {
            if (!own.getValue().equals(root)) {
                // It is swept within its root, which may be closed to the readers of the others.
                topics.addAll(under(
                        own.getValue(),
                        own.getValue(),
                        selected.and(names ->
                                names.stream().anyMatch(name -> ("." + name).endsWith("." + own.getKey()))),
                        Set.of()));
            }
        }
        Map<String, Integer> priorities = SweepSettings.PRIORITIES.from(conf);
        topics.sort(Comparator.comparing((TopicDirectories topic) -> -topic.names().stream()
                        .mapToInt(name -> priorities.getOrDefault(TopicSpelling.cleaned(name), 0))
                        .sum())
                .thenComparing(TopicDirectories::name));
        return topics;
    }

    /** A source directory that is named stands for all that the run is to look at. */
    private Map<String, Path> ownRoots() {
        Map<String, Path> roots = new TreeMap<>();
        if (SweepSettings.SOURCE.from(conf).isEmpty()) {
            for (String topic : SweepSettings.CATALOG.overridingTopics(conf, SweepSettings.LOAD_DESTINATION)) {
                roots.put(
                        TopicSpelling.cleaned(topic), TopicDirectories.sourceRoot(PerTopicKeys.forTopic(conf, topic)));
            }
        }
        return roots;
    }

    private boolean isSelected(List<String> names) {
        List<Pattern> whitelist = SweepSettings.WHITELIST.from(conf);
        Predicate<Pattern> matches = pattern -> names.stream().anyMatch(pattern.asMatchPredicate());
        return (whitelist.isEmpty() || whitelist.stream().anyMatch(matches))
                && SweepSettings.BLACKLIST.from(conf).stream().noneMatch(matches);
    }

    private List<TopicDirectories> under(
            Path root, Path destination, Predicate<List<String>> selected, Set<Path> otherRoots) throws IOException {
        Map<String, List<TopicLayout>> layouts = new TopicLayouts(storage, root, conf).find();
        Map<Path, TopicDirectories> bySource = new HashMap<>();
        List<TopicDirectories> found = placed(new SweptPlacement(root, destination, sourceName, sweptName), layouts);
        found.forEach(topic -> bySource.put(topic.source(), topic));
        Set<Path> known = Stream.concat(
                        otherRoots.stream(),
                        found.stream()
                                .flatMap(topic -> Stream.concat(Stream.of(topic.source()), topic.swept().stream())))
                .collect(Collectors.toSet());
        for (TopicDirectories searched : search(root, destination, layouts.keySet(), known, selected)) {
            TopicDirectories placed = bySource.get(searched.source());

            found.remove(placed);
            found.add(placed == null ? searched : placed.alsoNamed(searched.name()));
        }
        layouts.forEach((name, own) -> {
            if (selected.test(List.of(name))
                    && isUsualSource()
                    && own.stream().noneMatch(TopicLayout::isKnown)
                    && found.stream().noneMatch(topic -> topic.name().contains(name))) {
                notes.accept(
                        ExitCode.ATTENTION,
                        leftAlone(name, "its partitioner does not name directories by the time alone"));
            }
        });
        return found.stream()
                .filter(topic -> selected.test(topic.names()) && isWorkable(topic, found))
                .map(topic -> topic.passingOver(othersIn(topic, found)))
                .toList();
    }

    /** Any other name asks for one kind of directory, such as swept days that are to be swept again. */
    private boolean isUsualSource() {
        return sourceName.equals(USUAL_SOURCE);
    }

    private List<TopicDirectories> placed(SweptPlacement placement, Map<String, List<TopicLayout>> layouts)
            throws IOException {

        Map<String, TopicDirectories> placed = new LinkedHashMap<>();
        for (Map.Entry<String, List<TopicLayout>> own : layouts.entrySet()) {
            for (TopicLayout layout :
                    own.getValue().stream().filter(TopicLayout::isKnown).toList()) {
                TopicDirectories topic = placement.place(own.getKey(), layout);
                boolean isAskedFor = isUsualSource() || topic.source().getName().equals(sourceName);
                if (isAskedFor
                        && !ReservedNames.covers(PathTree.relative(topic.source(), placement.root()))
                        && storage.exists(topic.source())) {
                    placed.putIfAbsent(topic.name() + " " + topic.source(), topic);
                }
            }
        }
        return new ArrayList<>(placed.values());
    }

    private List<TopicDirectories> search(
            Path root, Path destination, Set<String> noted, Set<Path> known, Predicate<List<String>> selected)
            throws IOException {
        List<TopicDirectories> found = new ArrayList<>();
        Set<String> reported = new HashSet<>();
        Deque<Path> unvisited = new ArrayDeque<>(directoriesIn(storage.list(root)));
        // A listing passes over the directory of a topic such as _x. Only a note tells it from one that a person has
        // hidden.
        noted.stream()
                .filter(name -> name.startsWith("_") && !ReservedNames.covers(name))
                .forEach(name -> unvisited.add(new Path(root, name)));
        while (!unvisited.isEmpty()) {
            Path directory = unvisited.remove();
            String relative = PathTree.relative(directory, root);
            try {
                List<Storage.Entry> entries = storage.list(directory);
                List<Path> children = directoriesIn(entries);
                if (children.contains(new Path(directory, sourceName))) {
                    found.add(new TopicDirectories(
                            relative.replace('/', '.'),
                            directory,
                            new Path(directory, sourceName),
                            sweptName.map(name -> PathTree.below(destination, relative + "/" + name))));
                } else if (!known.contains(directory)
                        && sweptName
                                .filter(name -> children.contains(new Path(directory, name)))
                                .isEmpty()) {
                    children.stream()
                            .filter(child -> child.depth() - root.depth() <= DEEPEST && !known.contains(child))
                            .forEach(unvisited::add);
                    reportUnexplained(
                            entries,
                            name -> isUsualSource()
                                    && !noted.contains(name)
                                    && selected.test(List.of(name))
                                    && reported.add(name));
                }
            } catch (IOException e) {
                notes.accept(
                        ExitCode.FAILED,
                        directory + " can't be listed, so any topic in it is left alone: " + Causes.describe(e));
            }
        }
        return found;
    }

    private void reportUnexplained(List<Storage.Entry> entries, Predicate<String> isUnexplained) {
        entries.stream()
                .filter(SourceFile::isData)
                .forEach(file -> DataFileName.parse(file.name())
                        .map(DataFileName::topic)
                        .filter(isUnexplained)
                        .ifPresent(topic -> notes.accept(
                                ExitCode.ATTENTION,
                                leftAlone(
                                        topic,
                                        file.path() + " is in no layout that the settings give or a load has noted"))));
    }

    private static List<Path> directoriesIn(List<Storage.Entry> entries) {
        return entries.stream()
                .filter(entry -> entry.isDirectory() && !entry.isHidden())
                .map(Storage.Entry::path)
                .sorted()
                .toList();
    }

    private boolean isWorkable(TopicDirectories topic, List<TopicDirectories> all) {
        if (topic.swept().equals(Optional.of(topic.source()))) {
            notes.accept(
                    ExitCode.OK,
                    "Topic %s is loaded straight into %s, so it is left alone."
                            .formatted(topic.name(), topic.source()));
        } else if (topic.layout().isKnown() && topic.layout().levels().stream().noneMatch(PathLevel::hasYear)) {
            notes.accept(ExitCode.ATTENTION, leftAlone(topic.name(), "its directories do not name a date"));
        } else if (topic.layout().isKnown()
                && all.stream()
                        .anyMatch(other -> !other.isSourceShared()
                                && topic.swept()
                                        .filter(swept -> PathTree.isWithin(swept, other.source())
                                                && !swept.getParent().equals(topic.directory()))
                                        .isPresent())) {
            notes.accept(
                    ExitCode.FAILED,
                    "Topic %s would be swept into %s, among the files of a topic, so it is left alone. Choose another %s."
                            .formatted(topic.name(), topic.swept().orElseThrow(), SweepSettings.DEST_SUBDIR.key()));
        } else {
            return true;
        }
        return false;
    }

    private static Set<Path> othersIn(TopicDirectories topic, List<TopicDirectories> all) {
        return !topic.source().equals(topic.directory())
                ? Set.of()
                : all.stream()
                        .flatMap(other -> Stream.concat(Stream.of(other.source()), other.swept().stream()))
                        .filter(path -> !path.equals(topic.source()) && PathTree.isWithin(path, topic.source()))
                        .collect(Collectors.toSet());
    }

    private static String leftAlone(String topic, String reason) {
        return "Topic %s can't be swept or cleaned, since %s. If that is meant, name it in %s."
                .formatted(topic, reason, SweepSettings.BLACKLIST.key());
    }
}
