package io.camus.sweep.plan;

import io.camus.core.layout.TopicLayout;
import io.camus.core.note.LoadNotes;
import io.camus.core.storage.PathTree;
import io.camus.core.storage.Storage;
import io.camus.sweep.settings.SweepSettings;
import java.io.IOException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;

/**
 * Tells which topic of a load job has its files in a directory. The sweeper names a directory by its whole path, such as
 * {@code logs.clicks} or {@code topic=clicks}, so its name alone does not say.
 */
public final class LoadedTopics {
    /** A topic, spelt as in paths, and the root that it is loaded into. */
    public record Topic(Path root, String name) {}

    private final Storage storage;
    private final Configuration conf;
    private final Map<Path, Optional<LoadNotes>> roots = new HashMap<>();
    private final Map<Path, Map<String, List<TopicLayout>>> layouts = new HashMap<>();

    public LoadedTopics(Storage storage, Configuration conf) {
        this.storage = storage;
        this.conf = conf;
    }

    /** Empty where no load job has published. */
    public Optional<Topic> find(TopicDirectories topic) throws IOException {
        Path above = topic.lowestRoot();
        Optional<LoadNotes> notes = roots.get(above);
        if (notes == null) {
            notes = LoadNotes.nearest(storage, above);
            roots.put(above, notes);
        }
        if (notes.isEmpty()) {
            return Optional.empty();
        }
        Path root = notes.get().root();
        Map<String, List<TopicLayout>> loaded = layouts.get(root);
        if (loaded == null) {
            loaded = new TopicLayouts(storage, root, conf).find();
            layouts.put(root, loaded);
        }
        return Optional.of(
                new Topic(root, loaded.containsKey(topic.name()) ? topic.name() : nameByLayout(topic, root, loaded)));
    }

    private String nameByLayout(TopicDirectories topic, Path root, Map<String, List<TopicLayout>> loaded) {
        SweptPlacement placement =
                new SweptPlacement(root, root, SweepSettings.SOURCE_SUBDIR.from(conf), Optional.empty());
        // Where a plugin chooses the paths, only a directory that bears the topic's name can tell.
        List<String> names = List.of(PathTree.relative(topic.directory(), root).split("[/=]"));
        return loaded.entrySet().stream()
                .filter(own -> own.getValue().stream()
                        .anyMatch(layout -> layout.isKnown()
                                ? placement
                                        .place(own.getKey(), layout)
                                        .directory()
                                        .equals(topic.directory())
                                : names.contains(own.getKey())))
                .map(Map.Entry::getKey)
                .findFirst()
                .orElse(topic.name());
    }
}
