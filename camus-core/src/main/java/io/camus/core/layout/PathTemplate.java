package io.camus.core.layout;

import io.camus.core.settings.TopicSpelling;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.joda.time.DateTimeZone;

/** A directory, written as text with places for the topic, the event time, fields and headers. */
public record PathTemplate(List<Part> parts) {
    private static final Pattern PLACE = Pattern.compile("\\{(?:topic|(time|field|header):([^{}]+))}");

    /** What a part stands for. */
    public enum Kind {
        TEXT,
        TOPIC,
        TIME,
        FIELD,
        HEADER
    }

    /** Text as it is, a time pattern, or the name of a field or header. */
    public record Part(Kind kind, String text) {
        /** Whether it stands for one of the values of a {@link PartitionKey}. */
        public boolean takesValue() {
            return kind == Kind.FIELD || kind == Kind.HEADER;
        }
    }

    /** A template that does not name the topic lies below the topic's directory, so that no two topics share a marker. */
    public static PathTemplate parse(String given) {
        if (given.startsWith("/")) {
            throw new IllegalArgumentException("expected a path below the destination, with no slash at its start");
        }
        String text = (given.contains("{topic}") ? given : "{topic}/" + given).replaceAll("/+$", "");
        List<Part> parts = new ArrayList<>();
        Matcher place = PLACE.matcher(text);
        int end = 0;
        while (place.find()) {
            parts.add(new Part(Kind.TEXT, text.substring(end, place.start())));
            parts.add(
                    place.group(1) == null
                            ? new Part(Kind.TOPIC, "")
                            : new Part(
                                    Kind.valueOf(place.group(1).toUpperCase(Locale.ROOT)),
                                    place.group(2).strip()));
            end = place.end();
        }
        parts.add(new Part(Kind.TEXT, text.substring(end)));
        PathTemplate template = new PathTemplate(List.copyOf(parts));
        String sample = new TemplateLayout(template, "topic", DateTimeZone.UTC, Locale.US)
                .path(new PartitionKey(0, Collections.nCopies(parts.size(), "value")));
        if (sample.matches("(?s).*[{}].*")) {
            throw new IllegalArgumentException(
                    "expected places such as {topic}, {time:yyyy-MM-dd}, {field:geo.country} or {header:app}");
        } else if (sample.matches("(?s).*[:\\p{Cc}].*|(.*/)?[._].*")) {
            throw new IllegalArgumentException(
                    "expected directory names with no colon, and no dot or underscore at their start, which would hide them from readers");
        }
        TimePatternCheck.check(parts.stream()
                .filter(part -> part.kind() == Kind.TIME)
                .map(Part::text)
                .toList());
        return template;
    }

    /** The directories of a Joda pattern, below the topic's. */
    public static PathTemplate belowTopic(String pattern) {
        return new PathTemplate(PathLevel.join(PathLevel.split(
                List.of(new Part(Kind.TOPIC, ""), new Part(Kind.TEXT, "/"), new Part(Kind.TIME, pattern)))));
    }

    public boolean has(Kind kind) {
        return parts.stream().anyMatch(part -> part.kind() == kind);
    }

    /** Whether a directory is known from the topic and a time alone, as a marker needs. */
    public boolean isByTimeAlone() {
        return has(Kind.TIME) && !has(Kind.FIELD) && !has(Kind.HEADER);
    }

    /** The deepest directory that holds all of a topic's files; empty for the destination itself. */
    public String rootOf(String topic) {
        StringBuilder start = new StringBuilder();
        for (Part part : parts) {
            if (part.kind() != Kind.TEXT && part.kind() != Kind.TOPIC) {
                return start.substring(0, Math.max(0, start.lastIndexOf("/")));
            }
            start.append(part.kind() == Kind.TOPIC ? TopicSpelling.cleaned(topic) : part.text());
        }
        return start.toString();
    }
}
