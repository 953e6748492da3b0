package io.camus.etl.settings;

import io.camus.core.layout.LayoutSettings;
import io.camus.core.settings.Setting;
import io.camus.core.settings.SettingGroup;
import io.camus.core.settings.SettingType;
import io.camus.formats.field.FieldPath;
import io.camus.formats.time.EventTimeRule;
import io.camus.formats.time.TimeParser;
import io.camus.formats.wire.SchemaIdKind;
import java.util.List;
import java.util.Optional;
import java.util.Properties;
import java.util.stream.Stream;
import org.apache.hadoop.fs.Path;

/** The settings of the built-in decoders. */
public final class DecodeSettings {
    public static final Setting<Optional<List<RegistryAddress>>> REGISTRY_URL = Setting.optional(
            "schema.registry.url",
            SettingType.SECRET.map(SettingType.SECRET.name(), RegistryAddress::parseAll),
            "The schema registry of the default decoder: one or more http(s) URLs, with commas between them."
                    + " `user:password@` before the host means basic authentication.");

    public static final Setting<Integer> MAX_SCHEMAS = Setting.of(
            "max.schemas.per.subject",
            SettingType.integer(1),
            "1000",
            "How many schemas a topic's decoder keeps in memory. Beyond that, the least recently used is dropped.");

    public static final Setting<Optional<List<String>>> TIMESTAMP_FIELD = Setting.optional(
                    "camus.message.timestamp.field",
                    SettingType.LIST.map("list", DecodeSettings::checkPaths),
                    "The fields that can hold the event time, as dotted paths; the first one present wins. If unset,"
                            + " JSON uses `timestamp`. Avro always falls back to `header.time`, then `timestamp`.")
            .perTopic();

    public static final Setting<Optional<String>> TIMESTAMP_FORMAT = Setting.optional(
                    "camus.message.timestamp.format",
                    SettingType.TEXT.map("text", TimeParser::requireFormat),
                    "The format to try first: `unix` or `unix_seconds`, `unix_milliseconds`, `unix_microseconds`,"
                            + " `ISO-8601`, or a SimpleDateFormat pattern. ISO-8601, `[dd/MMM/yyyy:HH:mm:ss Z]` and"
                            + " plausible epoch numbers need no setting.")
            .perTopic();

    public static final Setting<Boolean> USE_LATEST = Setting.of(
                    "camus.message.schema.latest",
                    SettingType.BOOLEAN,
                    "false",
                    "Whether the default decoder converts records to the latest schema of their subject, where that loses nothing.")
            .perTopic();

    public static final Setting<Optional<String>> SUBJECT = Setting.optional(
                    "camus.message.schema.subject",
                    SettingType.TEXT,
                    "The subject of a topic's schemas, which tells their context and which is the latest. If unset, `<topic>-value`.")
            .perTopic();

    public static final Setting<SchemaIdKind> ID_KIND = Setting.of(
                    SchemaIdKind.KEY,
                    SettingType.TEXT.map(
                            "text",
                            text -> Stream.of(SchemaIdKind.values())
                                    .filter(kind -> kind.label().equalsIgnoreCase(text))
                                    .findFirst()
                                    .orElseThrow(() -> new IllegalArgumentException(
                                            "expected confluent, apicurio-global or apicurio-content"))),
                    "confluent",
                    "How records name their schema: `confluent`, or Apicurio's id of eight bytes, `apicurio-global` or `apicurio-content`.")
            .perTopic();

    public static final Setting<Optional<Path>> SCHEMA_FILE = Setting.optional(
                    "camus.message.schema.file",
                    SettingType.PATH,
                    "The Avro schema of `PlainJsonMessageDecoder`, in a file that every task can read. If unset, the"
                            + " subject's latest schema is used.")
            .perTopic();

    public static final SettingGroup GROUP = SettingGroup.of(
            "Decoding",
            REGISTRY_URL,
            MAX_SCHEMAS,
            TIMESTAMP_FIELD,
            TIMESTAMP_FORMAT,
            USE_LATEST,
            SUBJECT,
            ID_KIND,
            SCHEMA_FILE);

    private static final int MOST_PATHS = 32;

    private DecodeSettings() {}

    public static String subject(Properties settings, String topic) {
        return SUBJECT.from(settings).orElse(topic + "-value");
    }

    private static List<String> checkPaths(List<String> paths) {
        if (paths.isEmpty() || paths.size() > MOST_PATHS) {
            throw new IllegalArgumentException("expected 1 to " + MOST_PATHS + " fields, such as meta.dt,timestamp");
        }
        paths.forEach(FieldPath::requireShort);
        return paths;
    }

    public static EventTimeRule eventTime(Properties settings) {
        return new EventTimeRule(
                TIMESTAMP_FIELD.from(settings).orElse(List.of()),
                TIMESTAMP_FORMAT.from(settings),
                LayoutSettings.TIME_ZONE.from(settings));
    }
}
