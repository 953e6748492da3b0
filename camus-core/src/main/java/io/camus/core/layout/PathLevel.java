package io.camus.core.layout;

import io.camus.core.layout.PathTemplate.Kind;
import io.camus.core.layout.PathTemplate.Part;
import io.camus.core.settings.TopicSpelling;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The part of a template that names one directory. Each of its times is one run of a letter, such as {@code MM}. */
public record PathLevel(List<Part> parts) {
    private static final Pattern JODA_TOKEN = Pattern.compile("(?s)''|'((?:[^']|'')*)'|([A-Za-z])\\2*|.");

    /** The levels of a Joda pattern. */
    public static List<PathLevel> ofPattern(String pattern) {
        return split(List.of(new Part(Kind.TIME, pattern)));
    }

    static List<PathLevel> split(List<Part> template) {
        List<PathLevel> levels = new ArrayList<>();
        List<Part> level = new ArrayList<>();
        for (Part part : template.stream().flatMap(PathLevel::tokens).toList()) {
            String[] names = part.kind() == Kind.TEXT ? part.text().split("/", -1) : new String[] {part.text()};
            for (int name = 0; name < names.length; name++) {
                if (name > 0 && !level.isEmpty()) {
                    levels.add(new PathLevel(List.copyOf(level)));
                    level.clear();
                }
                append(level, new Part(part.kind(), names[name]), Kind.TEXT);
            }
        }
        if (!level.isEmpty()) {
            levels.add(new PathLevel(List.copyOf(level)));
        }
        return levels;
    }

    private static Stream<Part> tokens(Part part) {
        return part.kind() != Kind.TIME
                ? Stream.of(part)
                : JODA_TOKEN
                        .matcher(part.text())
                        .results()
                        .map(token -> token.group(2) != null
                                ? new Part(Kind.TIME, token.group())
                                : new Part(
                                        Kind.TEXT,
                                        Objects.requireNonNullElse(token.group(1), token.group())
                                                .replace("''", "'")
                                                .replace(":", "%3A")));
    }

    /** Times with nothing between them become one again, since only together can their digits be told apart. */
    static List<Part> join(List<PathLevel> levels) {
        List<Part> parts = new ArrayList<>();
        for (PathLevel level : levels) {
            if (!parts.isEmpty()) {
                parts.add(new Part(Kind.TEXT, "/"));
            }
            level.parts.forEach(part -> append(parts, part, Kind.TIME));
        }
        return parts;
    }

    private static void append(List<Part> parts, Part part, Kind joined) {
        int last = parts.size() - 1;
        if (part.kind() == joined && last >= 0 && parts.get(last).kind() == joined) {
            parts.set(last, new Part(joined, parts.get(last).text() + part.text()));
        } else if (part.kind() != Kind.TEXT || !part.text().isEmpty()) {
            parts.add(part);
        }
    }

    public boolean has(Kind kind) {
        return parts.stream().anyMatch(part -> part.kind() == kind);
    }

    public boolean hasYear() {
        return parts.stream().anyMatch(part -> isTime(part, "[yYx]+"));
    }

    /** Its name, if that is the same for all of a topic's records. */
    public Optional<String> fixedName(String topic) {
        return parts.stream().allMatch(part -> part.kind() == Kind.TEXT || part.kind() == Kind.TOPIC)
                ? Optional.of(parts.stream()
                        .map(part -> part.kind() == Kind.TOPIC ? TopicSpelling.cleaned(topic) : part.text())
                        .collect(Collectors.joining()))
                : Optional.empty();
    }

    /** The same without its time of day, and the text that leads up to that; nothing if it says no more than the time of day. */
    public Optional<PathLevel> withoutTimeOfDay() {
        List<Part> kept = new ArrayList<>();
        for (Part part : parts) {
            if (!isTime(part, "[aKhHkmsS]+")) {
                kept.add(part);
            } else if (!kept.isEmpty() && kept.get(kept.size() - 1).kind() == Kind.TEXT) {
                kept.remove(kept.size() - 1);
            }
        }
        boolean saysMore = kept.equals(parts) || kept.stream().anyMatch(part -> part.kind() != Kind.TEXT);
        return saysMore ? Optional.of(new PathLevel(List.copyOf(kept))) : Optional.empty();
    }

    private static boolean isTime(Part part, String letters) {
        return part.kind() == Kind.TIME && part.text().matches(letters);
    }
}
