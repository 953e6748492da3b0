package io.camus.core.layout;

import io.camus.core.layout.PathTemplate.Kind;
import io.camus.core.layout.PathTemplate.Part;
import io.camus.core.settings.TopicSpelling;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.joda.time.DateTimeZone;
import org.joda.time.Interval;
import org.joda.time.format.DateTimeFormat;
import org.jspecify.annotations.Nullable;

/** One topic's directories by a {@link PathTemplate}. Values are escaped as Hive does. Not thread-safe. */
public final class TemplateLayout implements Layout {
    private static final String NO_VALUE = "__HIVE_DEFAULT_PARTITION__";
    private static final String ESCAPED_BY_HIVE = "\"#%'*/:=?\\\u007f{[]^";
    private static final Pattern ESCAPE = Pattern.compile("%([0-7][0-9A-F])");

    /** Stands between a template's times where they are read as one. No path holds it. */
    private static final String BETWEEN_TIMES = "\n";

    private final List<Part> parts;
    private final DateTimeZone zone;
    private final Locale locale;
    private @Nullable Pattern shape;

    // Most records have the time of the one before, as their callers round it.
    private long printedTime;
    private List<String> printed = List.of();

    public TemplateLayout(PathTemplate template, String topic, DateTimeZone zone, Locale locale) {
        this.parts = template.parts().stream()
                .map(part -> part.kind() == Kind.TOPIC ? new Part(Kind.TEXT, TopicSpelling.cleaned(topic)) : part)
                .toList();
        this.zone = zone;
        this.locale = locale;
    }

    private TimeLayout timeLayout(String pattern) {
        return new TimeLayout(DateTimeFormat.forPattern(pattern).withZone(zone).withLocale(locale));
    }

    @Override
    public String path(PartitionKey key) {
        if (printed.isEmpty() || key.time() != printedTime) {
            printed = parts.stream()
                    .map(part -> part.kind() == Kind.TIME
                            ? timeLayout(part.text()).path(key).replace(":", "%3A")
                            : part.text())
                    .toList();
            printedTime = key.time();
        }
        StringBuilder path = new StringBuilder();
        for (int place = 0, value = 0; place < parts.size(); place++) {
            if (parts.get(place).takesValue()) {
                escape(key.values().get(value++), path);
            } else {
                path.append(printed.get(place));
            }
        }
        return path.toString();
    }

    private static void escape(String given, StringBuilder path) {
        String value = given.isEmpty() ? NO_VALUE : given;
        for (int i = 0; i < value.length(); i++) {
            char next = value.charAt(i);
            // Readers pass over a name that starts with a dot or an underscore.
            boolean hides = (next == '.' || next == '_') && (path.isEmpty() || path.charAt(path.length() - 1) == '/');
            if (hides || next < ' ' || ESCAPED_BY_HIVE.indexOf(next) >= 0) {
                path.append('%').append(HexFormat.of().withUpperCase().toHexDigits((byte) next));
            } else {
                path.append(next);
            }
        }
    }

    @Override
    public Optional<PartitionKey> parse(String path) {
        if (shape == null) {
            shape = Pattern.compile(parts.stream().map(this::groupOf).collect(Collectors.joining()));
        }
        Matcher places = shape.matcher(path);
        if (!places.matches()) {
            return Optional.empty();
        }
        List<String> times = new ArrayList<>();
        List<String> values = new ArrayList<>();
        for (int place = 0; place < parts.size(); place++) {
            String text = ESCAPE.matcher(places.group(place + 1))
                    .replaceAll(escape ->
                            Matcher.quoteReplacement(Character.toString(HexFormat.fromHexDigits(escape.group(1)))));
            if (parts.get(place).takesValue()) {
                values.add(text.equals(NO_VALUE) ? "" : text);
            } else if (parts.get(place).kind() == Kind.TIME) {
                times.add(text);
            }
        }
        return times().map(layout -> layout.parse(String.join(BETWEEN_TIMES, times)))
                .orElse(Optional.of(PartitionKey.at(0)))
                .map(parsed -> new PartitionKey(parsed.time(), List.copyOf(values)))
                .filter(key -> path(key).equals(path));
    }

    /** A time fits what has the shape of a sample, with its numbers and words of any length. */
    private String groupOf(Part part) {
        return "("
                + switch (part.kind()) {
                    case TEXT, TOPIC -> Pattern.quote(part.text());
                    case FIELD, HEADER -> "[^/]+";
                    case TIME ->
                        Pattern.compile("(\\d+)|(\\p{L}+)|(.)")
                                .matcher(timeLayout(part.text()).path(PartitionKey.at(0)))
                                .results()
                                .map(piece -> piece.group(1) != null
                                        ? "\\d+"
                                        : piece.group(2) != null
                                                ? "\\p{L}+"
                                                : Pattern.quote(piece.group().replace(":", "%3A")))
                                .collect(Collectors.joining());
                }
                + ")";
    }

    @Override
    public Optional<Interval> period(PartitionKey parsed) {
        return times().flatMap(layout -> layout.period(parsed));
    }

    /** All the template's times as one. */
    private Optional<TimeLayout> times() {
        List<String> patterns = parts.stream()
                .filter(part -> part.kind() == Kind.TIME)
                .map(Part::text)
                .toList();
        return patterns.isEmpty() ? Optional.empty() : Optional.of(timeLayout(String.join(BETWEEN_TIMES, patterns)));
    }
}
