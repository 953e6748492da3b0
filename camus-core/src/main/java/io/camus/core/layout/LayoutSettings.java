package io.camus.core.layout;

import io.camus.core.CamusException;
import io.camus.core.settings.Setting;
import io.camus.core.settings.SettingType;
import java.util.Arrays;
import java.util.Locale;
import java.util.Optional;
import org.apache.hadoop.conf.Configuration;
import org.joda.time.DateTimeZone;
import org.joda.time.format.DateTimeFormat;

/** The settings that decide the directory of a record. The load places files by them, and the sweeper finds them again. */
public final class LayoutSettings {
    public static final Setting<String> PARTITIONER = Setting.of(
                    "etl.partitioner.class",
                    SettingType.CLASS,
                    "com.linkedin.camus.etl.kafka.partitioner.DefaultPartitioner",
                    "The `Partitioner`.")
            .perTopic();

    public static final Setting<Optional<PathTemplate>> TEMPLATE = Setting.optional(
                    "camus.path.template",
                    SettingType.TEXT.map("template", PathTemplate::parse),
                    "The [directory of a record](../operate/layout.md#path-templates), such as `{topic}/dt={time:yyyy-MM-dd}`. It makes `TemplatePartitioner` the default.")
            .perTopic();

    public static final Setting<String> SUB_DIR = Setting.of(
                    "etl.destination.path.topic.sub.dir",
                    SettingType.TEXT.map("text", LayoutSettings::checkSubDir),
                    "hourly",
                    "The directory between a topic's directory and the year. For `DailyPartitioner` the default is `daily`.")
            .perTopic();

    public static final Setting<DateTimeZone> TIME_ZONE = Setting.of(
                    "etl.default.timezone",
                    SettingType.TEXT.map("time zone", LayoutSettings::zone),
                    "America/Los_Angeles",
                    "The zone of the time directories, and of event times that name no zone.")
            .perTopic();

    public static final Setting<String> DIRECTORY_PATTERN = Setting.of(
                    "etl.destination.path.topic.sub.dirformat",
                    SettingType.TEXT.map("text", LayoutSettings::checkPattern),
                    "'hourly'/YYYY/MM/dd/HH",
                    "The Joda pattern of the directories of `TimeBasedPartitioner`.")
            .perTopic();

    public static final Setting<Locale> DIRECTORY_LOCALE = Setting.of(
                    "etl.destination.path.topic.sub.dirformat.locale",
                    SettingType.TEXT.map("locale", LayoutSettings::locale),
                    "en_US",
                    "The language of month and day names in that pattern.")
            .perTopic();

    private LayoutSettings() {}

    /** What a built-in partitioner makes of a topic's configuration. A plugin's layout is not known from the settings. */
    public static TopicLayout layout(Configuration conf) {
        String builtIn =
                partitioner(conf).replaceFirst("^com\\.linkedin\\.camus\\.etl\\.kafka\\.(partitioner|coders)\\.", "");
        DateTimeZone zone = TIME_ZONE.from(conf);
        return switch (builtIn) {
            case "TemplatePartitioner" -> TopicLayout.of(template(conf), Locale.US, zone);
            case "TimeBasedPartitioner" ->
                TopicLayout.of(
                        PathTemplate.belowTopic(DIRECTORY_PATTERN.from(conf)), DIRECTORY_LOCALE.from(conf), zone);
            case "DailyPartitioner" -> TopicLayout.of(PathTemplate.belowTopic(dailyPattern(conf)), Locale.US, zone);
            case "DefaultPartitioner", "HourlyPartitioner", "TopicGroupingPartitioner" ->
                TopicLayout.of(PathTemplate.belowTopic(hourlyPattern(conf)), Locale.US, zone);
            default -> TopicLayout.unknown(zone);
        };
    }

    /** The Joda pattern of an hour's directory, below the topic's. */
    public static String hourlyPattern(Configuration conf) {
        return literal(SUB_DIR.from(conf)) + "/YYYY/MM/dd/HH";
    }

    /** The same for a day's. */
    public static String dailyPattern(Configuration conf) {
        return literal(conf.get(SUB_DIR.key(), "").isBlank() ? "daily" : SUB_DIR.from(conf)) + "/YYYY/MM/dd";
    }

    private static String literal(String text) {
        return "'" + text.replace("'", "''") + "'";
    }

    public static String partitioner(Configuration conf) {
        return conf.get(PARTITIONER.key(), "").isBlank() && TEMPLATE.from(conf).isPresent()
                ? "com.linkedin.camus.etl.kafka.partitioner.TemplatePartitioner"
                : PARTITIONER.from(conf);
    }

    public static PathTemplate template(Configuration conf) {
        return TEMPLATE.from(conf)
                .orElseThrow(() -> CamusException.usage(
                        "TemplatePartitioner needs " + TEMPLATE.key() + ", such as {topic}/dt={time:yyyy-MM-dd}."));
    }

    private static DateTimeZone zone(String id) {
        try {
            return DateTimeZone.forID(id);
        } catch (IllegalArgumentException e) {
            throw new IllegalArgumentException("expected a time zone such as UTC, Europe/Berlin or +05:30", e);
        }
    }

    private static String checkSubDir(String text) {
        String directory = text.replaceAll("^/+|/+$", "");
        if (directory.isEmpty()
                || directory.contains(":")
                || Arrays.asList(directory.split("/")).contains("..")) {
            throw new IllegalArgumentException("expected a directory name such as hourly, with no colon and no ..");
        }
        return directory;
    }

    private static String checkPattern(String pattern) {
        String sample;
        try {
            sample = DateTimeFormat.forPattern(pattern)
                    .withZoneUTC()
                    .withLocale(Locale.US)
                    .print(0);
        } catch (IllegalArgumentException | UnsupportedOperationException e) {
            throw new IllegalArgumentException(
                    "expected a Joda pattern with its words in quotes, such as 'daily'/YYYY/MM/dd (" + e.getMessage()
                            + ")",
                    e);
        }
        if (sample.matches("(?s).*[:\\p{Cc}].*|(.*/)?\\.\\.?(/.*)?")) {
            throw new IllegalArgumentException(
                    "expected a pattern that gives directory names, with no colon and no . or ..");
        }
        return pattern;
    }

    private static Locale locale(String name) {
        Locale locale = Locale.forLanguageTag(name.replace('_', '-'));
        if (!Arrays.asList(Locale.getISOLanguages()).contains(locale.getLanguage())
                || !locale.toLanguageTag().equalsIgnoreCase(name.replace('_', '-'))) {
            throw new IllegalArgumentException("expected a locale such as en_US or de");
        }
        return locale;
    }
}
