package io.camus.core.settings;

import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;

/** A topic's name has dots in Kafka and underscores in its directory, and a key may spell it either way. */
public final class TopicSpelling {
    private TopicSpelling() {}

    /** The name as directories and file names have it. */
    public static String cleaned(String topic) {
        return topic.replace('.', '_');
    }

    /** The spellings by which a key names a topic, Kafka's own first. */
    public static List<String> of(String topic) {
        return Stream.of(topic, cleaned(topic), topic.replace('_', '.'))
                .distinct()
                .toList();
    }

    /** What a map has under any spelling of a topic. */
    public static <T> Optional<T> find(Map<String, T> byTopic, String topic) {
        return of(topic).stream().map(byTopic::get).filter(Objects::nonNull).findFirst();
    }
}
