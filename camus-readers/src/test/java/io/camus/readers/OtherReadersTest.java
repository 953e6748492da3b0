package io.camus.readers;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import com.linkedin.camus.coders.CamusWrapper;
import io.camus.formats.FileFormats;
import io.camus.formats.file.Compression;
import io.camus.formats.file.FileFormat;
import io.camus.formats.file.FileWriter;
import io.camus.formats.file.FormatOptions;
import io.camus.testkit.DuckDbReader;
import io.camus.testkit.EveryType;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HexFormat;
import java.util.List;
import org.apache.avro.generic.GenericFixed;
import org.apache.avro.generic.GenericRecord;
import org.apache.hadoop.conf.Configuration;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** Files of {@link EveryType} from the writers that loads and sweeps use, as Spark and DuckDB read them. */
class OtherReadersTest {

    private static SparkProcess spark;

    @TempDir
    Path directory;

    @BeforeAll
    static void startSpark(@TempDir Path workingDirectory) throws IOException {
        spark = new SparkProcess(workingDirectory);
    }

    @AfterAll
    static void stopSpark() throws Exception {
        spark.stop();
    }

    private Path write(String formatName, Compression compression) throws Exception {
        FileFormat format = new FileFormats(
                        new FormatOptions(6, FormatOptions.USUAL_BLOCK_BYTES, 1 << 20, "\n", new Configuration(false)))
                .named(formatName);
        String codec = format.codecFor(compression);
        Path file = directory.resolve("all" + format.extension(codec));
        try (FileWriter writer = format.newWriter(Files.newOutputStream(file), EveryType.SCHEMA, codec)) {
            for (GenericRecord record : EveryType.records()) {
                writer.write(new CamusWrapper<>(record, 0));
            }
        }
        return file;
    }

    private static String select(List<EveryType.Column> columns, String table) {
        return columns.stream()
                .map(OtherReadersTest::text)
                .collect(joining(", ", "select ", " from " + table + " order by " + EveryType.POSITION));
    }

    /** Spark's expression for a column's text. */
    private static String text(EveryType.Column column) {
        String name = "`" + column.name() + "`";
        return switch (column.rendering()) {
            case TEXT -> "replace(string(" + name + "), 'NaN', 'nan')";
            case HEX -> "lower(hex(" + name + "))";
            case MICROS -> "unix_micros(timestamp(" + name + "))";
            case JSON -> "to_json(" + name + ", map('ignoreNullFields', 'false'))";
        };
    }

    @ParameterizedTest
    @EnumSource
    void sparkAndDuckDbReadEveryTypeFromParquet(Compression compression) throws Exception {
        Path file = write(FileFormats.PARQUET, compression);

        String query = select(EveryType.COLUMNS, "parquet.`" + file + "`");

        assertThat(EveryType.found(spark.query(query)))
                .containsExactlyElementsOf(EveryType.expected(EveryType.COLUMNS));
        assertThat(EveryType.found(DuckDbReader.query(EveryType.duckDbQuery(file))))
                .containsExactlyElementsOf(EveryType.expected(EveryType.COLUMNS));
    }

    @ParameterizedTest
    @EnumSource
    void sparkReadsEveryTypeFromAvro(Compression compression) throws Exception {
        Path file = write(FileFormats.AVRO, compression);

        List<EveryType.Column> columns =
                EveryType.COLUMNS.stream().map(OtherReadersTest::inAvro).toList();
        assertThat(EveryType.found(spark.query(select(columns, "avro.`" + file + "`"))))
                .containsExactlyElementsOf(EveryType.expected(columns));
    }

    /** The few columns that have another form in Avro. */
    private static EveryType.Column inAvro(EveryType.Column column) {
        List<String> texts = switch (column.name()) {
            case "padded64", "tiny64", "roomy76", "uuid_fixed" ->
                column.values().stream()
                        .map(value ->
                                value instanceof GenericFixed fixed ? fixed.bytes() : ((ByteBuffer) value).array())
                        .map(HexFormat.of()::formatHex)
                        .toList();
            case "prices" -> List.of("[]", "[null]", "[\"AAAB\"]");
            case "hollow" -> List.of("{}", "{}", "{}");
            default -> column.texts();
        };
        boolean isBytes = !texts.equals(column.texts()) && column.rendering() == EveryType.Rendering.TEXT;
        return new EveryType.Column(
                column.name(),
                column.type(),
                isBytes ? EveryType.Rendering.HEX : column.rendering(),
                column.values(),
                texts);
    }

    @Test
    void sparksFiltersSkipNoRowThatMatches() throws Exception {
        String select = "select n from parquet.`" + write(FileFormats.PARQUET, Compression.SNAPPY) + "` where ";

        assertThat(spark.query(select + "float64 > 100")).containsExactly(List.of("0"));
        assertThat(spark.query(select + "float32 = float('NaN')")).containsExactly(List.of("2"));
        assertThat(spark.query(select + "padded9 = -1.28")).containsExactly(List.of("0"));
        assertThat(spark.query(select + "roomy18 = 42949672.96")).containsExactly(List.of("2"));
    }
}
