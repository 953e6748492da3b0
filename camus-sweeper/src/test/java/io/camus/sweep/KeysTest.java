package io.camus.sweep;

import static io.camus.sweep.SweepFixture.field;
import static io.camus.sweep.SweepFixture.record;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import java.util.Collections;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Which records are duplicates, and which of them stays. */
class KeysTest {
    private static final String NOTE = field("note", "string");

    private SweepFixture lake;

    @BeforeEach
    void newLake(@TempDir Path root) {
        lake = new SweepFixture(root).set("camus.sweeper.key.fields", "id");
    }

    private static String[] withId(String id, int count) {
        return IntStream.range(0, count)
                .mapToObj(i -> "{'id':" + id + ",'note':'" + i + "'}")
                .toArray(String[]::new);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
        'string' | ''
        'bytes' | ''
        'long','default':0 | 0
        ['null',{'type':'string','connect.default':'n/a'}],'default':null | {'string':'n/a'}
        'string' | 'e3b0c44298fc1c149afbf4c8996fb92427ae41e4649b934ca495991b7852b855'
        'string','default':'unknown' | 'unknown'
        ['long','null'],'default':-1 | {'long':-1}
        {'type':'enum','name':'E','symbols':['UNKNOWN','A'],'default':'UNKNOWN'} | 'UNKNOWN'
        {'type':'array','items':'long'} | []
        {'type':'string','camus.json.text':'true'} | 'null'
        {'type':'record','name':'Id','fields':[{'name':'high','type':'long','default':0},{'name':'low','type':'string'}]} | {'high':0,'low':''}
        """)
    void aKeyThatWasNeverSetIdentifiesNothing(String type, String unset) throws IOException {
        lake.avro("a", record("{'name':'id','type':" + type + "}", NOTE), withId(unset, 10));

        assertThat(lake.run("sweep").expect(0).err()).contains("kept all 10 records");

        assertThat(lake.sweptRecords("a")).hasSize(10);
    }

    @Test
    void aDefaultStaysUnsetThroughMergesThatCameBeforeTheKey() throws IOException {
        lake.avro("a", record(NOTE), "{'note':'a'}", "{'note':'b'}");
        for (int unset : List.of(7, 8)) {
            lake.avro("a", record("{'name':'id','type':'long','default':" + unset + "}", NOTE), withId("" + unset, 2));
        }
        lake.run("sweep", "-Dcamus.sweeper.key.fields=").expect(0);
        lake.avro("a", record(field("id", "['null','long']"), NOTE), withId("{'long':1}", 2));

        lake.run("sweep").expect(0);

        assertThat(lake.sweptRecords("a")).hasSize(7);
    }

    @Test
    void aFolderThatWouldLoseOverHalfItsRecordsToOthersIsLeftAlone() throws IOException {
        Path source = lake.text("a", 1, withId("0", 10));
        lake.text("retried", 1, Collections.nCopies(10, "{'id':1}").toArray(String[]::new));
        lake.text("half", 1, withId("0", 2));

        assertThat(lake.run("sweep").expect(3).err())
                .contains("9 of its 10 records", "camus.sweeper.max.percent.unlike");
        lake.run("clean", "-Dcamus.sweeper.clean.retention.days.global=0").expect(0);

        assertThat(source).exists();
        assertThat(lake.daily("a", 1)).doesNotExist();
        assertThat(lake.sweptLines("retried", 1)).hasSize(1);
        assertThat(lake.sweptLines("half", 1)).hasSize(1);
        lake.run("sweep", "-Dcamus.sweeper.max.percent.unlike.a=90").expect(0);
        assertThat(lake.sweptLines("a", 1)).hasSize(1);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
        {'type':'bytes','logicalType':'decimal','precision':20} | '\\u0001' | | '\\u0002'
        {'type':'bytes','logicalType':'decimal','precision':9,'scale':2} | '\\u00ff' | | '\\u0001'
        {'type':'bytes','logicalType':'decimal','precision':9,'scale':2} | 'd' | {'type':'bytes','logicalType':'decimal','precision':9} | '\\u0002'
        {'type':'bytes','connect.name':'org.apache.kafka.connect.data.Decimal','connect.parameters':{'scale':'0'}} | '\\u00ff' | | '\\u0001'
        {'type':'fixed','name':'RowVersion','size':2} | '\\u0000\\u00ff' | | '\\u0001\\u0000'
        'long' | 9007199254740992 | | 9007199254740993
        'string' | '9' | | '10'
        'string' | '2026-03-10T10:00:00Z' | | '2026-03-10T11:00:00+0000'
        'string' | '2026-03-10T10:00:00.0000019Z' | | '2026-03-10T10:00:00.000002Z'
        'string' | '[31/Mar/2026:10:00:00 +0000]' | | '[01/Apr/2026:10:00:00 +0000]'
        'string' | '31.03.2026 10:00' | | '01.04.2026 10:00'
        'string' | '2026-03-10T09:00:00.000000Z' | 'long' | 1773136800
        {'type':'long','logicalType':'timestamp-micros'} | 1773136800000000 | {'type':'long','logicalType':'timestamp-millis'} | 1773136800001
        {'type':'long','connect.name':'io.debezium.time.NanoTimestamp'} | 1773136800000000001 | {'type':'long','connect.name':'io.debezium.time.MicroTimestamp'} | 1773136800000001
        """)
    void theLatestIsFoundByValue(String earlierType, String earlier, String laterType, String later)
            throws IOException {
        lake.avro(
                "a",
                record(field("id", "int"), NOTE, field("v", earlierType)),
                "{'id':1,'note':'pending, and the longer record','v':" + earlier + "}");
        lake.avro(
                "a",
                record(field("id", "int"), NOTE, field("v", laterType == null ? earlierType : laterType)),
                "{'id':1,'note':'paid','v':" + later + "}");

        lake.set("camus.sweeper.latest.field", "v")
                .set("camus.message.timestamp.format", "dd.MM.yyyy HH:mm")
                .run("sweep")
                .expect(0);

        assertThat(lake.sweptRecords("a")).singleElement().asString().contains("paid");
    }

    @Test
    void aLatestFieldThatNoRecordHasOrThatHasNoOrderFailsTheFolder() throws IOException {
        lake.text("a", 1, "{'id':1,'version':{'n':1}}");

        assertThat(lake.run("sweep", "-Dcamus.sweeper.latest.field=verison")
                        .expect(1)
                        .err())
                .contains("none of its 1 record has the field verison");
        assertThat(lake.run("sweep", "-Dcamus.sweeper.latest.field=version")
                        .expect(1)
                        .err())
                .contains("has no order");
        assertThat(lake.run("sweep", "-Dcamus.sweeper.latest.feild=version.n")
                        .expect(2)
                        .err())
                .contains("Did you mean camus.sweeper.latest.field?");
        assertThat(lake.daily("a", 1)).doesNotExist();
    }

    @Test
    void aKeyIsFoundAsTheLoadFindsAField() throws IOException {
        lake.text("a", 1, "{'meta.id':1}", "{'meta':{'id':1}}");
        lake.avro(
                "b",
                record("{'name':'meta_id','type':'int','camus.json.name':'meta.id'}"),
                "{'meta_id':1}",
                "{'meta_id':1}");

        lake.set("camus.sweeper.key.fields", "meta.id").run("sweep").expect(0);

        assertThat(lake.sweptLines("a", 1)).hasSize(1);
        assertThat(lake.sweptRecords("b")).hasSize(1);
    }

    @Test
    void neitherALatestFieldThatDecidesNothingNorSmallStepsGetRoundThatShare() throws IOException {
        lake.text("tied", 1, withId("0,'v':0", 10));
        assertThat(lake.run("sweep", "--topic", "tied", "-Dcamus.sweeper.latest.field=v")
                        .expect(3)
                        .err())
                .contains("9 of its 10 records");

        for (int round = 0; round < 3; round++) {
            lake.text("steps", 1, "{'id':1,'n':" + round + "}");
            lake.run("sweep", "--topic", "steps").expect(round < 2 ? 0 : 3);
        }
    }

    @Test
    void aKeyIsComparedWithTheUnitOfItsField() throws IOException {
        for (String unit : List.of("ms", "us")) {
            lake.avro("a", record("{'name':'id','type':'long','unit':'" + unit + "'}"), "{'id':5}");
        }

        lake.run("sweep").expect(0);

        assertThat(lake.sweptRecords("a")).hasSize(2);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
        google.type.Date | year,month,day | {'year':2026,'month':10,'day':1} | {'year':2026,'month':9,'day':30}
        google.type.DateTime | year,month,day,hours,minutes,seconds,nanos,utc_offset,time_zone | {'year':2026,'month':1,'day':1,'hours':0,'minutes':0,'seconds':0,'nanos':2,'utc_offset':0,'time_zone':0} | {'year':2026,'month':1,'day':1,'hours':0,'minutes':0,'seconds':0,'nanos':1,'utc_offset':0,'time_zone':0}
        shop.Value.VariableScaleDecimal | scale,value | {'scale':0,'value':'A'} | {'scale':1,'value':'z'}
        """)
    void aRecordThatStandsForADateOrANumberHasAnOrder(String name, String parts, String later, String earlier)
            throws IOException {
        String fields = Stream.of(parts.split(","))
                .map(part -> field(part, part.equals("value") ? "bytes" : "int"))
                .collect(Collectors.joining(","));
        lake.avro(
                "a",
                record(
                        field("id", "int"),
                        "{'name':'at','type':{'type':'record','name':'" + name + "','fields':[" + fields + "]}}",
                        NOTE),
                "{'id':1,'at':" + later + ",'note':'new'}",
                "{'id':1,'at':" + earlier + ",'note':'old and longer'}");

        lake.run("sweep", "-Dcamus.sweeper.latest.field=at").expect(0);

        assertThat(lake.sweptRecords("a")).singleElement().asString().contains("new");
    }
}
