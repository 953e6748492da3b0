package io.camus.core.layout;

import java.util.List;
import java.util.Locale;
import org.joda.time.DateTimeZone;

/**
 * A topic's directories, in a form that can be stored.
 *
 * @param parts those of a {@link PathTemplate}; none if a plugin places files by rules of its own
 * @param locale the language tag for the names of months and days
 * @param zone the id of the zone of its times
 */
public record TopicLayout(List<PathTemplate.Part> parts, String locale, String zone) {
    /** Of a topic that nothing is known of, not even the zone. */
    public static final TopicLayout NONE = new TopicLayout(List.of(), "en-US", "");

    public static TopicLayout of(PathTemplate template, Locale locale, DateTimeZone zone) {
        return new TopicLayout(template.parts(), locale.toLanguageTag(), zone.getID());
    }

    public static TopicLayout unknown(DateTimeZone zone) {
        return new TopicLayout(List.of(), NONE.locale, zone.getID());
    }

    public boolean isKnown() {
        return !parts.isEmpty();
    }

    public List<PathLevel> levels() {
        return PathLevel.split(parts);
    }

    /** The same language and zone, with other levels. */
    public TopicLayout with(List<PathLevel> levels) {
        return new TopicLayout(PathLevel.join(levels), locale, zone);
    }

    /** Names and parses a topic's directories, with their times in a zone. */
    public Layout bind(String topic, DateTimeZone in) {
        return new TemplateLayout(new PathTemplate(parts), topic, in, Locale.forLanguageTag(locale));
    }
}
