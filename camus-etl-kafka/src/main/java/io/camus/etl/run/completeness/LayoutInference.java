package io.camus.etl.run.completeness;

import static java.util.Objects.requireNonNull;

import io.camus.core.layout.PartitionKey;
import io.camus.core.layout.PathTemplate;
import io.camus.core.layout.TopicLayout;
import io.camus.core.settings.TopicSpelling;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.LongFunction;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.joda.time.DateTimeZone;
import org.joda.time.LocalDateTime;

/** Works out the pattern of a plugin partitioner's directories, from the names that it gives to some times. */
final class LayoutInference {
    /** No two of its numbers are alike. */
    private static final LocalDateTime PROBE = new LocalDateTime(2031, 11, 23, 17, 30);

    private static final List<LocalDateTime> CHECKS = List.of(
            new LocalDateTime(2032, 1, 2, 3, 0),
            new LocalDateTime(2029, 12, 31, 23, 30),
            new LocalDateTime(2030, 7, 14, 0, 0));
    /** The probe does not show which numbers have a leading zero. */
    private static final List<List<String>> PATTERNS = Stream.of("MM", "M")
            .flatMap(month -> Stream.of("dd", "d")
                    .flatMap(day ->
                            Stream.of("HH", "H").map(hour -> List.of("yyyy", "MMMM", "MMM", month, day, hour, "mm"))))
            .toList();

    private LayoutInference() {}

    /** The layout that gives the same relative paths, in the job's zone or in UTC; {@link TopicLayout#NONE} if none is found. */
    static TopicLayout of(LongFunction<String> pathAt, String topic, DateTimeZone own) {
        return Stream.of(own, DateTimeZone.UTC)
                .flatMap(zone -> PATTERNS.stream()
                        .map(patterns -> TopicLayout.of(
                                guess(pathAt.apply(millis(PROBE, zone)), topic, patterns), Locale.US, zone))
                        .filter(layout -> CHECKS.stream()
                                .map(time -> millis(time, zone))
                                .allMatch(time -> layout.bind(topic, zone)
                                        .path(PartitionKey.at(time))
                                        .equals(pathAt.apply(time)))))
                .filter(layout -> new PathTemplate(layout.parts()).has(PathTemplate.Kind.TOPIC))
                .findFirst()
                .orElse(TopicLayout.NONE);
    }

    private static PathTemplate guess(String path, String topic, List<String> patterns) {
        Map<String, PathTemplate.Part> places = new LinkedHashMap<>();
        places.put(TopicSpelling.cleaned(topic), new PathTemplate.Part(PathTemplate.Kind.TOPIC, ""));
        patterns.forEach(pattern ->
                places.put(PROBE.toString(pattern, Locale.US), new PathTemplate.Part(PathTemplate.Kind.TIME, pattern)));
        // A short name may also stand within a word, such as the topic r in hourly.
        String times = places.keySet().stream().skip(1).collect(Collectors.joining("|"));
        Matcher place = Pattern.compile(
                        "(?<![A-Za-z0-9])" + Pattern.quote(TopicSpelling.cleaned(topic)) + "(?![A-Za-z0-9])|" + times)
                .matcher(path);
        List<PathTemplate.Part> parts = new ArrayList<>();
        int end = 0;
        for (; place.find(); end = place.end()) {
            parts.add(new PathTemplate.Part(PathTemplate.Kind.TEXT, path.substring(end, place.start())));
            parts.add(requireNonNull(places.get(place.group())));
        }
        parts.add(new PathTemplate.Part(PathTemplate.Kind.TEXT, path.substring(end)));
        return new PathTemplate(parts);
    }

    private static long millis(LocalDateTime time, DateTimeZone zone) {
        return zone.convertLocalToUTC(time.toDateTime(DateTimeZone.UTC).getMillis(), false);
    }
}
