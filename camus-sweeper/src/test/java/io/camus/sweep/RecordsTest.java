package io.camus.sweep;

import static io.camus.sweep.SweepFixture.field;
import static io.camus.sweep.SweepFixture.record;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.camus.formats.text.TextCompression;
import io.camus.testkit.Output;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.avro.file.CodecFactory;
import org.apache.avro.file.DataFileReader;
import org.apache.avro.generic.GenericDatumReader;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FSDataOutputStream;
import org.apache.hadoop.io.LongWritable;
import org.apache.hadoop.io.SequenceFile;
import org.apache.hadoop.io.Text;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** What a sweep does to records, in each format. */
class RecordsTest {
    private static final String ID = field("id", "['null','long']");
    private static final String NOTE = field("note", "string");

    private SweepFixture lake;

    @BeforeEach
    void newLake(@TempDir Path root) {
        lake = new SweepFixture(root);
    }

    @Test
    void aKeySchemaDedupsItsOwnTopicAndNullKeysAreNeverMerged() throws IOException {
        for (String topic : List.of("page_views", "other")) {
            lake.avro(topic, record(ID, NOTE), "{'id':{'long':1},'note':'a'}", "{'id':null,'note':'b'}");
            lake.avro(topic, record(ID, NOTE), "{'id':{'long':1},'note':'z'}", "{'id':null,'note':'b'}");
        }
        lake.set(
                        "page.views.camus.sweeper.avro.key.schema",
                        record(field("id", "string")).replace('\'', '"'))
                .set("reduce.count.override.page.views", 3);

        SweepFixture.Result result = lake.run("sweep").expect(0);

        assertThat(lake.sweptRecords("page_views"))
                .containsExactlyInAnyOrder("{'id':1,'note':'z'}", "{'id':null,'note':'b'}", "{'id':null,'note':'b'}");
        assertThat(lake.sweptRecords("other")).hasSize(4);
        assertThat(result.out()).containsPattern("page_views +\\S+ +2 +4 +3 +1 ");
        assertThat(result.err()).contains("kept all 2 records whose key is null or missing");
    }

    @Test
    void theLatestSurvivesWhateverTheOrderAndHoweverManySweepsItTakes() throws IOException {
        List<String> versions = new ArrayList<>(List.of(
                "{'m':{'id':'x'},'at':'2026-03-10T12:00:00+05:00','v':'longest of all'}",
                "{'m':{'id':'x'},'at':'2026-03-10T09:00:00Z'}",
                "{'m':{'id':'x'}}",
                "{'m':{'id':'x'},'at':999}"));
        lake.set("camus.sweeper.key.fields", "m.id").set("camus.sweeper.latest.field", "at");
        for (String topic : List.of("a", "b")) {
            lake.text(topic, 1, versions.get(0), versions.get(1), "{'m':{}}", "not json");
            lake.run("sweep").expect(0);
            lake.text(topic, 1, versions.get(2), versions.get(3), "{'m':{}}", "not json");
            lake.run("sweep").expect(0);

            assertThat(lake.sweptLines(topic, 1))
                    .containsExactlyInAnyOrder(
                            "{'m':{'id':'x'},'at':'2026-03-10T09:00:00Z'}",
                            "{'m':{}}",
                            "{'m':{}}",
                            "not json",
                            "not json");
            Collections.reverse(versions);
        }
    }

    @Test
    void keysThatOnlyLookAlikeStayApart() throws IOException {
        String[] distinct = {
            "{'a':'1','b':'23'}",
            "{'a':'12','b':'3'}",
            "{'a':1,'b':'23'}",
            "{'a':0.10000000000000000001,'b':1}",
            "{'a':0.10000000000000000002,'b':1}",
            "{'a':'\\ud800','b':1}",
            "{'a':'\\ud801','b':1}",
            "{'a':{'x':null},'b':1}",
            "{'a':{'x':null},'b':1,'c':2}"
        };
        lake.text("a", 1, distinct);

        lake.set("camus.sweeper.key.fields", "a,b").run("sweep").expect(0);

        assertThat(lake.sweptLines("a", 1)).containsExactlyInAnyOrder(distinct);
    }

    @Test
    void theWholeRecordIncludesItsMapsInAnyOrder() throws IOException {
        lake.avro(
                "a",
                record(field("tags", "{'type':'map','values':'int'}")),
                "{'tags':{'Aa':1,'BB':2}}",
                "{'tags':{'BB':2,'Aa':1}}",
                "{'tags':{'Aa':1,'BB':3}}");
        lake.text("b", 1, "{'x':1,'y':[1,2]}", "{ 'y':[1,2], 'x':1 }", "{'x':1,'y':[2,1]}", "plain", "plain");

        lake.set("camus.sweeper.use.all.attributes", true).run("sweep").expect(0);

        assertThat(lake.sweptRecords("a")).hasSize(2).anyMatch(record -> record.contains("'BB':3"));
        assertThat(lake.sweptLines("b", 1))
                .containsExactlyInAnyOrder("{ 'y':[1,2], 'x':1 }", "{'x':1,'y':[2,1]}", "plain");
    }

    @ParameterizedTest
    @ValueSource(strings = {"", "n"})
    void mixedVersionsLoseNoFieldOrSymbol(String key) throws IOException {
        Function<String, String> kind =
                symbols -> field("kind", "{'type':'enum','name':'Kind','symbols':[" + symbols + "]}");
        Function<String, String> inner =
                name -> field("inner", "{'type':'record','name':'Inner','fields':[" + field(name, "string") + "]}");
        lake.avro(
                "a",
                record(
                        field("n", "long"),
                        "{'name':'added','type':'string','default':'none'}",
                        kind.apply("'NEW'"),
                        inner.apply("y")),
                "{'n':5000000000,'added':'x','kind':'NEW','inner':{'y':'y'}}");
        lake.avro(
                "a",
                record(field("n", "int"), field("dropped", "double"), kind.apply("'OLD'"), inner.apply("x")),
                "{'n':1,'dropped':0.5,'kind':'OLD','inner':{'x':'x'}}");

        lake.set("camus.sweeper.key.fields", key).run("sweep").expect(0);

        assertThat(Output.files(lake.daily("a", 1))).hasSize(1);
        assertThat(lake.sweptRecords("a"))
                .containsExactlyInAnyOrder(
                        "{'n':5000000000,'added':'x','kind':'NEW','inner':{'y':'y','x':null},'dropped':null}",
                        "{'n':1,'added':'none','kind':'OLD','inner':{'y':null,'x':'x'},'dropped':0.5}");
    }

    @Test
    void aKeyThatAnOlderVersionLacksIsNotFilledInByItsDefault() throws IOException {
        lake.avro("a", record(NOTE), "{'note':'a'}", "{'note':'b'}");
        lake.avro(
                "a",
                record(NOTE, "{'name':'guid','type':'string','default':''}"),
                "{'note':'c','guid':'g'}",
                "{'note':'c','guid':'g'}");
        lake.set("camus.sweeper.key.fields", "guid").run("sweep").expect(0);
        lake.avro("a", record(NOTE), "{'note':'d'}");

        lake.run("sweep").expect(0);

        assertThat(lake.sweptRecords("a"))
                .containsExactlyInAnyOrder(
                        "{'note':'a','guid':null}",
                        "{'note':'b','guid':null}",
                        "{'note':'c','guid':'g'}",
                        "{'note':'d','guid':null}");
    }

    @Test
    void versionsThatConflictGoToSeparateFilesAndAreStillDeduped() throws IOException {
        String id = field("id", "int");
        lake.avro(
                "a",
                record(id, field("at", "{'type':'long','logicalType':'timestamp-millis'}")),
                "{'id':1,'at':1}",
                "{'id':9,'at':1}");
        lake.avro("a", record(id, field("at", "{'type':'long','logicalType':'timestamp-micros'}")), "{'id':2,'at':2}");
        lake.avro("a", record(id, field("at", "string")), "{'id':3,'at':'three'}", "{'id':9,'at':'nine'}");

        lake.set("camus.sweeper.key.fields", "id").run("sweep").expect(0);

        assertThat(Output.files(lake.daily("a", 1))).hasSize(3);
        assertThat(lake.sweptRecords("a"))
                .containsExactlyInAnyOrder(
                        "{'id':1,'at':1}", "{'id':2,'at':2}", "{'id':3,'at':'three'}", "{'id':9,'at':'nine'}");
    }

    @Test
    void noWholeNumberBecomesAFloatAndNoKeyIsComparedWithoutItsScale() throws IOException {
        lake.avro("a", record(field("v", "int")), "{'v':16777217}");
        lake.avro("a", record(field("v", "['float','long']")), "{'v':{'long':1}}");
        for (int scale : List.of(0, 2)) {
            lake.avro(
                    "b",
                    record(field("v", "{'type':'bytes','logicalType':'decimal','precision':5,'scale':" + scale + "}")),
                    "{'v':'d'}");
        }

        lake.set("camus.sweeper.key.fields", "v").run("sweep").expect(0);

        assertThat(lake.sweptRecords("a")).containsExactlyInAnyOrder("{'v':16777217}", "{'v':1}");
        assertThat(lake.sweptRecords("b")).hasSize(2);
    }

    @Test
    void aSequenceFilesKeyIsPartOfTheWholeRecord() throws IOException {
        try (var writer = SequenceFile.createWriter(
                new Configuration(),
                SequenceFile.Writer.file(
                        new org.apache.hadoop.fs.Path(lake.newFile("a", 1, "").toUri())),
                SequenceFile.Writer.keyClass(LongWritable.class),
                SequenceFile.Writer.valueClass(Text.class))) {
            for (long time : List.of(1L, 2L, 2L)) {
                writer.append(new LongWritable(time), new Text("{}"));
            }
        }

        assertThat(lake.set("camus.sweeper.use.all.attributes", true)
                        .run("sweep", "--json")
                        .expect(0)
                        .json()
                        .at("/0/recordsOut")
                        .asInt())
                .isEqualTo(2);
    }

    private static String[] notes(int count) {
        return IntStream.range(0, count)
                .mapToObj(i -> "{'note':'number" + i + "'}")
                .toArray(String[]::new);
    }

    @Test
    void withNoKeyBlocksAreCopiedInTheirCodec() throws IOException {
        lake.avro("a", record(NOTE), CodecFactory.snappyCodec(), notes(200));
        lake.avro("a", record(NOTE), CodecFactory.deflateCodec(1), notes(1));

        lake.run("sweep").expect(0);

        assertThat(lake.sweptRecords("a")).hasSize(201).contains(notes(200));
        try (var swept = new DataFileReader<>(lake.onlyFile(lake.daily("a", 1)).toFile(), new GenericDatumReader<>())) {
            assertThat(swept.getMetaString("avro.codec")).isEqualTo("snappy");
            assertThat(swept.hasNext()).isTrue();
            assertThat(swept.getBlockCount()).as("the input's small blocks").isLessThan(50);
        }
    }

    private Path write(String format) throws IOException {
        String[] notes = notes(5000);
        if (format.equals(".avro")) {
            return lake.avro("a", record(NOTE), notes);
        }
        Path file = lake.newFile("a", 1, format.startsWith(".") ? format : "");
        if (format.matches("NONE|RECORD|BLOCK")) {
            Configuration conf = new Configuration();
            conf.setInt("io.seqfile.compress.blocksize", 5000);
            try (var out = new FSDataOutputStream(Files.newOutputStream(file), null);
                    var writer = SequenceFile.createWriter(
                            conf,
                            SequenceFile.Writer.stream(out),
                            SequenceFile.Writer.keyClass(LongWritable.class),
                            SequenceFile.Writer.valueClass(Text.class),
                            SequenceFile.Writer.compression(SequenceFile.CompressionType.valueOf(format)))) {
                for (String note : notes) {
                    writer.append(new LongWritable(7), new Text(note.replace('\'', '"')));
                }
            }
        } else {
            try (OutputStream out = TextCompression.ofFile(format).open(Files.newOutputStream(file), 1)) {
                out.write((String.join("\n", notes) + "\n").replace('\'', '"').getBytes(UTF_8));
            }
        }
        return file;
    }

    private List<String> readBack(String format) throws IOException {
        if (!format.matches("NONE|RECORD|BLOCK")) {
            return format.equals(".avro") ? lake.sweptRecords("a") : lake.sweptLines("a", 1);
        }
        List<String> values = new ArrayList<>();
        try (var reader = new SequenceFile.Reader(
                new Configuration(),
                SequenceFile.Reader.file(Output.files(lake.daily("a", 1)).get(0)))) {
            LongWritable key = new LongWritable();
            for (Text value = new Text();
                    reader.next(key, value);
                    values.add(value.toString().replace('"', '\''))) {
                assertThat(key.get()).isEqualTo(7);
            }
        }
        return values;
    }

    @ParameterizedTest
    @ValueSource(strings = {".avro", "plain", ".gz", ".deflate", ".snappy", ".zst", "NONE", "RECORD", "BLOCK"})
    void eachFormatIsDedupedAndAFileCutShortFailsItsDayByName(String format) throws IOException {
        write(format);
        Path second = write(format);
        byte[] whole = Files.readAllBytes(second);
        Files.write(second, Arrays.copyOf(whole, whole.length - 25));
        lake.set("camus.sweeper.key.fields", "note");

        assertThat(lake.run("sweep").expect(1).err()).contains(second.getFileName() + " can't be read");
        assertThat(lake.daily("a", 1)).doesNotExist();

        Files.write(second, whole);
        lake.run("sweep").expect(0);
        assertThat(readBack(format).stream().sorted().toList())
                .isEqualTo(Stream.of(notes(5000)).sorted().toList());
    }

    @Test
    void anotherDelimiterIsKeptAndAnUnknownFormatIsRefused() throws IOException {
        Files.writeString(lake.newFile("a", 1, ""), "two\nlines\u0001two\nlines\u0001");
        Path orc = Files.writeString(lake.newFile("b", 1, ".orc"), "ORC\n");

        assertThat(lake.set("etl.output.record.delimiter.a", "\u0001")
                        .set("camus.sweeper.use.all.attributes", true)
                        .run("sweep")
                        .expect(1)
                        .err())
                .contains(orc.getFileName() + " can't be read");

        assertThat(lake.onlyFile(lake.daily("a", 1))).hasBinaryContent("two\nlines\u0001".getBytes(UTF_8));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
    {'type':'long','logicalType':'time-micros'} | 7 | time-micros
    {'type':'long','logicalType':'timestamp-nanos'} | 7 | timestamp-nanos
    {'type':'bytes','logicalType':'decimal','precision':64,'scale':2} | 'a' | decimal
    {'type':'bytes','logicalType':'decimal','precision':64,'scale':127} | 'a' | decimal
    """)
    void aTypeThatSparkRefusesLeavesTheHeaderAndKeepsItsMeaning(String type, String value, String name)
            throws IOException {
        lake.set("camus.sweeper.key.fields", "v");
        for (int sweep = 0; sweep < 2; sweep++) {
            lake.avro("a", record(field("v", type)), "{'v':" + value + "}");
            lake.run("sweep").expect(0);

            assertThat(Output.avroRecords(lake.onlyFile(lake.daily("a", 1)).getParent()))
                    .singleElement()
                    .satisfies(swept -> assertThat(
                                    swept.getSchema().getField("v").schema().getObjectProps())
                            .containsEntry("camus.logicalType", name)
                            .doesNotContainKey("logicalType"));
        }
    }

    @Test
    void connectsDecimalIsTheSameBeforeAndAfterItGainsItsLogicalType() throws IOException {
        String named =
                "{'type':'bytes','connect.name':'org.apache.kafka.connect.data.Decimal','connect.parameters':{'scale':'2','connect.decimal.precision':'9'}";
        lake.avro("a", record(field("v", named + "}")), "{'v':'a'}", "{'v':'b'}");
        lake.avro("a", record(field("v", named + ",'logicalType':'decimal','precision':9,'scale':2}")), "{'v':'a'}");

        lake.run("sweep", "-Dcamus.sweeper.use.all.attributes=true").expect(0);

        assertThat(lake.sweptRecords("a")).containsExactlyInAnyOrder("{'v':'a'}", "{'v':'b'}");
        assertThat(lake.onlyFile(lake.daily("a", 1)))
                .content(StandardCharsets.ISO_8859_1)
                .contains("\"logicalType\":\"decimal\"");
    }
}
