package io.camus.etl.settings;

import io.camus.formats.FileFormats;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.SortedSet;
import java.util.TreeSet;

/** What the job knows of the plugins that it ships. They are named here, and not imported, as a user's settings name them. */
public final class BuiltInPlugins {
    private static final String DECODERS = "com.linkedin.camus.etl.kafka.coders.";
    private static final String CONFLUENT_DECODERS = "io.confluent.camus.etl.kafka.coders.";
    private static final String WRITERS = "com.linkedin.camus.etl.kafka.common.";
    private static final String PARTITIONERS = "com.linkedin.camus.etl.kafka.partitioner.";

    public static final String REGISTRY_DECODER = CONFLUENT_DECODERS + "AvroMessageDecoder";
    public static final String JSON_TEXT_DECODER = DECODERS + "JsonStringMessageDecoder";
    public static final String PLAIN_JSON_DECODER = DECODERS + "PlainJsonMessageDecoder";
    public static final String AVRO_WRITER = WRITERS + "AvroRecordWriterProvider";
    public static final String TEXT_WRITER = WRITERS + "StringRecordWriterProvider";
    public static final String TEMPLATE_PARTITIONER = PARTITIONERS + "TemplatePartitioner";

    /** The decoders that ask the class in {@link RegistrySettings#CLASS}. */
    public static final Set<String> REGISTRY_CLASS_DECODERS = Set.of(
            DECODERS + "KafkaAvroMessageDecoder",
            DECODERS + "LatestSchemaKafkaAvroMessageDecoder",
            DECODERS + "JSONToAvroMessageDecoder");

    /** The decoders whose text never holds a line break. */
    public static final Set<String> ONE_LINE_DECODERS =
            Set.of(JSON_TEXT_DECODER, DECODERS + "JsonWrappedStringMessageDecoder");

    /** The decoders whose every record the text writer keeps apart from the next. */
    public static final Set<String> TEXT_DECODERS = Set.of(
            JSON_TEXT_DECODER,
            DECODERS + "JsonWrappedStringMessageDecoder",
            DECODERS + "StringMessageDecoder",
            CONFLUENT_DECODERS + "JsonSchemaStringMessageDecoder");

    /** The classes whose {@code encodePartition} looks at nothing but the time. */
    public static final Set<String> TIME_BUCKET_PARTITIONERS =
            Set.of(PARTITIONERS + "BaseTimeBasedPartitioner", PARTITIONERS + "DefaultPartitioner");

    public static final Set<String> ALL_PARTITIONERS = Set.of(
            DECODERS + "DefaultPartitioner",
            PARTITIONERS + "DefaultPartitioner",
            PARTITIONERS + "HourlyPartitioner",
            PARTITIONERS + "DailyPartitioner",
            PARTITIONERS + "TimeBasedPartitioner",
            PARTITIONERS + "TopicGroupingPartitioner",
            TEMPLATE_PARTITIONER);

    private static final Map<String, String> FORMATS_BY_WRITER = Map.of(
            AVRO_WRITER,
            FileFormats.AVRO,
            WRITERS + "ParquetRecordWriterProvider",
            FileFormats.PARQUET,
            WRITERS + "SequenceFileRecordWriterProvider",
            FileFormats.SEQUENCE,
            TEXT_WRITER,
            FileFormats.TEXT);

    private BuiltInPlugins() {}

    /** The name of the format that a writer class writes; nothing for a user's class, also if it extends one of ours. */
    public static Optional<String> formatOf(String writer) {
        return Optional.ofNullable(FORMATS_BY_WRITER.get(writer));
    }

    /** The names of the formats that have a built-in writer. */
    public static SortedSet<String> formats() {
        return new TreeSet<>(FORMATS_BY_WRITER.values());
    }

    /** The built-in writer class of a format. */
    public static Optional<String> writerOf(String format) {
        return FORMATS_BY_WRITER.keySet().stream()
                .filter(writer -> format.equals(FORMATS_BY_WRITER.get(writer)))
                .findFirst();
    }
}
