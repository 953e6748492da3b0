package io.camus.sweep.plan;

import io.camus.core.layout.PathLevel;
import io.camus.core.layout.PathTemplate;
import io.camus.core.layout.TopicLayout;
import io.camus.core.storage.PathTree;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.hadoop.fs.Path;
import org.joda.time.DateTimeZone;

/**
 * Works out from a layout which directory holds a topic's files, and where they are swept to: always outside what a
 * reader of that directory sees.
 *
 * @param sourceName the name that stands for the source in a path, such as hourly
 * @param sweptName what takes its place, such as daily
 */
record SweptPlacement(Path root, Path destination, String sourceName, Optional<String> sweptName) {
    private static final List<String> OWN_PATTERNS = List.of(SweepFolder.DAYS, SweepFolder.DAYS + "/HH");

    TopicDirectories place(String topic, TopicLayout layout) {
        List<PathLevel> levels = layout.levels();
        List<String> fixed = levels.stream()
                .map(level -> level.fixedName(topic))
                .takeWhile(Optional::isPresent)
                .map(Optional::get)
                .toList();
        int topicAt = IntStream.range(0, levels.size())
                .filter(level -> levels.get(level).has(PathTemplate.Kind.TOPIC))
                .findFirst()
                .orElseThrow();
        int sourceAt = IntStream.range(0, fixed.size())
                .filter(level -> level != topicAt && fixed.get(level).equals(sourceName))
                .findFirst()
                .orElse(topicAt + 1 < fixed.size() && isPlain(fixed.get(topicAt + 1)) ? topicAt + 1 : -1);
        List<String> source = fixed.subList(0, Math.min(fixed.size(), Math.max(sourceAt, topicAt) + 1));
        Path sourcePath = below(root, source);
        List<PathLevel> rest = levels.subList(source.size(), levels.size());
        return new TopicDirectories(
                topic,
                sourceAt > topicAt ? sourcePath.getParent() : sourcePath,
                sourcePath,
                sweptName.map(name ->
                        below(destination, swept(source, sourceAt, name, topicAt < fixed.size() ? "" : topic))),
                layout.with(isCamusOwn(rest) && sourceAt > topicAt ? List.of() : rest));
    }

    /** Whether fields come before the source's name, so that each of their values has a source directory of its own. */
    boolean isNested(TopicLayout layout) {
        return nestedLevel(layout).isPresent();
    }

    /** A source directory that a search has found, as one of a nested layout. */
    Optional<TopicDirectories> claim(TopicDirectories found, String topic, TopicLayout layout) {
        List<PathLevel> levels = layout.levels();
        return nestedLevel(layout)
                .filter(level -> layout.with(levels.subList(0, level + 1))
                        .bind(topic, DateTimeZone.UTC)
                        .parse(PathTree.relative(found.source(), root))
                        .isPresent())
                .map(level -> levels.subList(level + 1, levels.size()))
                .map(rest -> new TopicDirectories(
                        topic,
                        found.directory(),
                        found.source(),
                        found.swept(),
                        layout.with(isCamusOwn(rest) ? List.of() : rest)));
    }

    private Optional<Integer> nestedLevel(TopicLayout layout) {
        List<PathLevel> above = layout.levels().stream()
                .takeWhile(level -> !level.has(PathTemplate.Kind.TIME))
                .limit(TopicSearch.DEEPEST + 1)
                .toList();
        return IntStream.range(0, above.size())
                .boxed()
                .filter(level -> above.get(level).fixedName("").equals(Optional.of(sourceName)))
                .findFirst()
                .filter(level -> above.subList(0, level).stream()
                                .anyMatch(outer -> outer.fixedName("").isEmpty())
                        && above.subList(0, level).stream().anyMatch(outer -> outer.has(PathTemplate.Kind.TOPIC)));
    }

    private static List<String> swept(List<String> source, int sourceAt, String name, String unnamedTopic) {
        List<String> names = new ArrayList<>(source);
        if (sourceAt >= 0) {
            names.set(sourceAt, name);
        } else {
            // Where the root itself is the table that readers are given, only a hidden directory is outside it.
            names.add(0, !source.isEmpty() && isPlain(source.get(0)) ? name : "_" + name);
        }
        if (!unnamedTopic.isEmpty()) {
            names.add(unnamedTopic);
        }
        return names;
    }

    /** A name such as env=prod is a column to Hive and Spark, so the table begins above it. */
    private static boolean isPlain(String name) {
        return !name.contains("=");
    }

    private static boolean isCamusOwn(List<PathLevel> levels) {
        return OWN_PATTERNS.stream()
                .flatMap(pattern -> Stream.of(pattern, pattern.replace('Y', 'y')))
                .map(PathLevel::ofPattern)
                .anyMatch(levels::equals);
    }

    private static Path below(Path directory, List<String> names) {
        return PathTree.below(directory, String.join("/", names));
    }
}
