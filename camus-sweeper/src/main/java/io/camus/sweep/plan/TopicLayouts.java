package io.camus.sweep.plan;

import io.camus.core.layout.DataFileName;
import io.camus.core.layout.LayoutSettings;
import io.camus.core.layout.PathLevel;
import io.camus.core.layout.TopicLayout;
import io.camus.core.note.LoadNote;
import io.camus.core.note.LoadNotes;
import io.camus.core.settings.TopicSpelling;
import io.camus.core.storage.PathTree;
import io.camus.core.storage.Storage;
import io.camus.core.swept.CleanReceipt;
import io.camus.sweep.settings.PerTopicKeys;
import io.camus.sweep.settings.SweepSettings;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;

/** Finds the layouts of the topics under one root: as the load has noted them there or, failing that, as the settings give them. */
record TopicLayouts(Storage storage, Path root, Configuration conf) {
    /** By the name that a topic has in paths. Jobs that share a root may each have their own for one topic. */
    Map<String, List<TopicLayout>> find() throws IOException {
        Map<String, List<TopicLayout>> layouts = new TreeMap<>();
        // A note that can't be read is reported where the progress of the load is read.
        for (LoadNote note : new LoadNotes(storage, root).readAll(unreadable -> {})) {
            note.topics()
                    .forEach((name, topic) -> layouts.computeIfAbsent(
                                    TopicSpelling.cleaned(name), unused -> new ArrayList<>())
                            .add(
                                    topic.directories().equals(TopicLayout.NONE)
                                            ? configured(name)
                                            : topic.directories()));
        }
        for (String topic : unnoted(layouts.keySet())) {
            layouts.computeIfAbsent(TopicSpelling.cleaned(topic), name -> List.of(configured(name)));
        }
        return layouts;
    }

    /** The zone is left to the settings, where {@code camus.default.timezone} may override it. */
    private TopicLayout configured(String topic) {
        TopicLayout layout = LayoutSettings.layout(PerTopicKeys.forTopic(conf, topic));
        return new TopicLayout(layout.parts(), layout.locale(), "");
    }

    /** The topics that have layout settings of their own, and the directories in the topic's place of the job's layout. */
    private List<String> unnoted(Set<String> noted) throws IOException {
        List<String> topics = SweepSettings.LAYOUT.stream()
                .flatMap(setting -> SweepSettings.CATALOG.overridingTopics(conf, setting).stream())
                .collect(Collectors.toCollection(ArrayList::new));
        if (SweepSettings.LAYOUT.stream()
                .allMatch(setting -> conf.getTrimmed(setting.key(), "").isEmpty())) {
            return topics;
        }
        Path directory = root;
        for (PathLevel level : LayoutSettings.layout(conf).levels()) {
            // No name holds a slash, so it marks the topic's place.
            List<String> around = level.fixedName("/")
                    .map(name -> List.of(name.split("/", -1)))
                    .orElse(List.of());
            if (around.size() == 1) {
                directory = PathTree.below(directory, around.get(0));
                continue;
            } else if (around.size() == 2) {
                Pattern name =
                        Pattern.compile(Pattern.quote(around.get(0)) + "([\\w-]+)" + Pattern.quote(around.get(1)));
                for (Storage.Entry entry : storage.list(directory)) {
                    Matcher found = name.matcher(entry.name());
                    if (entry.isDirectory()
                            && !entry.isHidden()
                            && found.matches()
                            && !noted.contains(found.group(1))
                            && isTopic(entry.path(), found.group(1))) {
                        topics.add(found.group(1));
                    }
                }
            }
            break;
        }
        return topics;
    }

    /** Other programs' tables may lie beside the topics, and in the same layout. Only its files tell a topic. */
    private boolean isTopic(Path directory, String name) throws IOException {
        return storage.exists(new Path(directory, CleanReceipt.DIRECTORY))
                || storage.exists(new Path(directory, SweepSettings.SOURCE_SUBDIR.from(conf)))
                || SourceFile.findAny(storage, directory)
                        .filter(file -> DataFileName.resembles(file.name(), name))
                        .isPresent();
    }
}
