package io.camus.sweep.dedup;

import io.camus.sweep.settings.SweepSettings;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.avro.generic.GenericRecord;
import org.apache.hadoop.conf.Configuration;
import org.jspecify.annotations.Nullable;

/**
 * A topic's rule for duplicates.
 *
 * @param fields the paths of the key's parts
 * @param latestBy the path of the field that decides which duplicate survives; empty for none
 */
public record Rule(boolean wholeRecord, List<List<String>> fields, List<String> latestBy) {
    /** The rule in a topic's configuration; nothing if its files are only merged. */
    public static Optional<Rule> of(Configuration conf) {
        List<String> listed = SweepSettings.KEY_FIELDS.from(conf);
        List<List<String>> fields = (listed.isEmpty()
                        ? SweepSettings.KEY_SCHEMA.from(conf).orElse(List.of())
                        : listed)
                .stream().map(Rule::path).toList();
        boolean whole = SweepSettings.WHOLE_RECORD.from(conf);
        if (SweepSettings.MERGE_ONLY.from(conf) || (!whole && fields.isEmpty())) {
            return Optional.empty();
        }
        return Optional.of(new Rule(
                whole,
                whole ? List.of() : fields,
                SweepSettings.LATEST_BY.from(conf).map(Rule::path).orElse(List.of())));
    }

    private static List<String> path(String dotted) {
        return List.of(dotted.split("\\.", -1));
    }

    /** The names of all fields on the rule's paths. */
    public Set<String> names() {
        return Stream.concat(fields.stream().flatMap(List::stream), latestBy.stream())
                .collect(Collectors.toSet());
    }

    /** The value at a path; null if it, or anything on the way, is null or missing. */
    static @Nullable Object find(@Nullable Object content, List<String> path) {
        Object value = content;
        for (String name : path) {
            if (value instanceof GenericRecord record) {
                value = record.hasField(name) ? record.get(name) : null;
            } else if (value instanceof Map<?, ?> map) {
                value = map.containsKey(name) ? map.get(name) : map.get(new org.apache.avro.util.Utf8(name));
            } else {
                return null;
            }
        }
        return value;
    }
}
