package io.camus.etl.registry;

import static io.camus.etl.registry.WirePayloads.field;
import static io.camus.etl.registry.WirePayloads.hex;
import static io.camus.etl.registry.WirePayloads.id;
import static io.camus.etl.registry.WirePayloads.json;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.linkedin.camus.coders.CamusWrapper;
import io.camus.formats.record.InspectedRecord;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Values in a time field that are unset, or are no time. */
class DoubtfulTimesTest extends RegistryDecoding {
    @ParameterizedTest
    @CsvSource(
            quoteCharacter = '`',
            value = {
                "int64, integer, 0",
                "int32, integer, 0",
                "uint64, integer, 0",
                "double, number, 0.0",
                "string, string, ''"
            })
    void anUnsetTimeLeavesItsTurnToTheNext(String protoType, String jsonType, String unset) {
        settings.setProperty("camus.message.timestamp.field", "updated,created");
        int proto = register("PROTOBUF", PROTO3 + "message A { " + protoType + " updated = 1; int64 created = 2; }");
        int json =
                register("JSON", "{'properties':{'updated':{'type':'" + jsonType + "'},'created':{'type':'integer'}}}");
        byte[] object = json("{'updated':" + unset + ",'created':" + TEN_O_CLOCK + "}");

        assertThat(List.of(
                        decode(proto, hex("00"), field(2, TEN_O_CLOCK)),
                        decode(json, object),
                        decode(register("JSON", "{}"), object)))
                .extracting(CamusWrapper::getTimestamp)
                .containsOnly(TEN_O_CLOCK);
    }

    @Test
    void anUnsetHeaderTimeDoesNotHideTheTimestamp() {
        settings.setProperty("camus.message.schema.latest", "true");
        int id = register(
                "PROTOBUF", PROTO3 + "message A { message H { int64 time = 1; } H header = 1; int64 timestamp = 2; }");

        assertThat(decode(id, hex("000a00"), field(2, TEN_O_CLOCK)).getTimestamp())
                .isEqualTo(TEN_O_CLOCK);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {"{'name':'op','type':'null'},{'name':'message','type':'null'}", "{'name':'ddl','type':'null'}"})
    void debeziumsOtherEventsHaveTheTimeOfTheirSource(String fields) {
        int id = register(
                "AVRO",
                record(
                        "R",
                        "{'name':'source','type':" + record("S", "{'name':'ts_ms','type':'long'}") + "}," + fields));

        assertThat(decode(id, avro(TEN_O_CLOCK)).getTimestamp()).isEqualTo(TEN_O_CLOCK);
    }

    @Test
    void anEnumOrADurationIsPassedOver() {
        String duration = "io.debezium.time.MicroDuration";
        int proto = register("PROTOBUF", PROTO3 + "message A { enum E { NONE = 0; } E timestamp = 1; }");
        int avro = register(
                "AVRO", record("R", "{'name':'timestamp','type':{'type':'double','connect.name':'" + duration + "'}}"));
        int json = register("JSON", "{'properties':{'timestamp':{'type':'number','title':'" + duration + "'}}}");

        assertThat(List.of(
                        decode(proto, hex("00")),
                        decode(avro, hex("0000000000001440")),
                        decode(json, json("{'timestamp':5.0}"))))
                .extracting(CamusWrapper::getTimestamp)
                .containsOnly(CamusWrapper.NO_TIMESTAMP);
    }

    @Test
    void anIntIsNotTakenForMillisecondsUnlessTheFormatSaysSo() {
        int id = register("AVRO", record("R", "{'name':'timestamp','type':'int'}"));

        InspectedRecord<?> unnamed = (InspectedRecord<?>) decode(id, avro(20522));
        assertThat(unnamed.getTimestamp()).isEqualTo(CamusWrapper.NO_TIMESTAMP);
        assertThat(unnamed.has(InspectedRecord.Remark.UNREAD_TIME_FIELD)).isTrue();
        assertThat(decode(id, avro(TEN_O_CLOCK / 1000)).getTimestamp()).isEqualTo(TEN_O_CLOCK);
        settings.setProperty("camus.message.timestamp.field", "timestamp");
        assertThatThrownBy(() -> decode(id, avro(20522))).hasMessageContaining("the time in field 'timestamp'");
        settings.setProperty("camus.message.timestamp.format", "unix_milliseconds");
        assertThat(decode(id, avro(20522)).getTimestamp()).isEqualTo(20522);
    }

    @Test
    void aLogicalTypeCountsEvenOnTheField() {
        settings.setProperty("etl.default.timezone", "UTC");
        int id = register("AVRO", record("R", "{'name':'timestamp','type':['null','int'],'logicalType':'date'}"));

        assertThat(decode(id, avro(1), avro(20522)).getTimestamp()).isEqualTo(1_773_100_800_000L);
    }
}
