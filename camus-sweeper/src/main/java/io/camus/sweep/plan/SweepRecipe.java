package io.camus.sweep.plan;

import io.camus.core.layout.TopicLayout;
import io.camus.core.settings.Setting;
import io.camus.core.storage.PathTree;
import io.camus.sweep.settings.SweepSettings;
import java.util.Collections;
import java.util.SortedMap;
import java.util.TreeMap;
import org.apache.hadoop.conf.Configuration;

/**
 * How a topic was last swept. It lets a reload sweep a day again in the same way, though the sweeper's settings may lie in
 * another file than the load's.
 *
 * @param topic empty if release 1.0.0 swept it last
 * @param source relative to the topic's directory
 * @param settings those that shape the swept files, as the topic saw them
 */
public record SweepRecipe(String topic, String source, TopicLayout layout, SortedMap<String, String> settings) {
    public static final SweepRecipe NONE = new SweepRecipe("", "", TopicLayout.NONE, Collections.emptySortedMap());

    public static SweepRecipe of(TopicDirectories topic, Configuration conf) {
        SortedMap<String, String> settings = new TreeMap<>();
        SweepSettings.SHAPING.stream()
                .map(Setting::key)
                .filter(key -> conf.get(key) != null)
                .forEach(key -> settings.put(key, conf.get(key)));
        return new SweepRecipe(
                topic.name(), PathTree.relative(topic.source(), topic.directory()), topic.layout(), settings);
    }

    public boolean isKnown() {
        return !topic.isEmpty();
    }
}
