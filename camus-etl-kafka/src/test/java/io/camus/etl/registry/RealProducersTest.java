package io.camus.etl.registry;

import static io.camus.etl.registry.WirePayloads.field;
import static io.camus.etl.registry.WirePayloads.hex;
import static io.camus.etl.registry.WirePayloads.id;
import static io.camus.etl.registry.WirePayloads.join;
import static io.camus.etl.registry.WirePayloads.json;
import static io.camus.etl.registry.WirePayloads.quoted;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.linkedin.camus.coders.CamusWrapper;
import com.linkedin.camus.coders.MessageDecoderException;
import com.linkedin.camus.schemaregistry.SchemaRegistryException;
import io.camus.formats.edit.RecordFields;
import io.camus.formats.field.FieldPath;
import io.camus.formats.record.InspectedRecord;
import io.camus.formats.schema.AvroSchemas;
import io.camus.formats.schema.SchemaMerger;
import io.camus.testkit.EmbeddedRegistry;
import io.camus.testkit.EmbeddedRegistry.Reference;
import io.confluent.camus.etl.kafka.coders.AvroMessageDecoder;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.nio.ByteBuffer;
import java.time.Instant;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import java.util.stream.Stream;
import org.apache.avro.LogicalTypes;
import org.apache.avro.Schema;
import org.apache.avro.generic.GenericData;
import org.apache.avro.generic.GenericRecord;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** What Confluent's serializers, Kafka Connect's converters and Debezium write is read with its values, types and time. */
class RealProducersTest extends RegistryDecoding {
    @Test
    void aChangeEventHasTheTimeOfItsChangeOrElseOfItsCapture() {
        String fields = "{'name':'source','type':" + record("Source", "{'name':'ts_ms','type':'long'}")
                + "},{'name':'ts_ms','type':'long'}";
        int change = register(
                "AVRO", record("Envelope", fields + ",{'name':'after','type':'null'},{'name':'op','type':'null'}"));
        int json = register(
                "JSON",
                "{'properties':{'after':{},'op':{'type':'string'},'source':{'properties':{'ts_ms':{'type':'integer'}}}}}");
        int proto = register(
                "PROTOBUF",
                PROTO3
                        + "message Envelope { message Source { int64 ts_ms = 1; } Source source = 1; string op = 2; string after = 3; }");

        assertThat(Stream.of(
                        decode(change, avro(TEN_O_CLOCK), avro(TEN_O_CLOCK + 5)),
                        decode(change, avro(0), avro(TEN_O_CLOCK)),
                        decode(json, json("{'source':{'ts_ms':" + TEN_O_CLOCK + "}}")),
                        decode(proto, hex("00"), field(1, field(1, TEN_O_CLOCK)))))
                .extracting(CamusWrapper::getTimestamp)
                .containsOnly(TEN_O_CLOCK);
        assertThat(decode(register("AVRO", record("Other", fields)), avro(TEN_O_CLOCK), avro(TEN_O_CLOCK))
                        .getTimestamp())
                .isEqualTo(CamusWrapper.NO_TIMESTAMP);
    }

    @Test
    void aSchemaAndItsReferencesComeFromTheTopicsContext() {
        registry.register("clicks-value", "AVRO", quoted(record("Click", "{'name':'user','type':'int'}")));
        registry.register("money", "AVRO", quoted(record("Money", "{'name':'euros','type':'int'}")));
        int id = registry.register(
                ":.shop:t-value",
                "AVRO",
                quoted(record("Pay", "{'name':'sum','type':'Money'}")),
                new Reference("Money", "money", 1));
        registry.register(":.shop:money", "AVRO", quoted(record("Money", "{'name':'cents','type':'int'}")));

        assertThat(id).isEqualTo(1);
        assertThat(decode(id, avro(42)).getRecord()).hasToString(quoted("{'sum': {'cents': 42}}"));
    }

    @Test
    void anOptionalStructIsItsRecord() {
        int id = register("AVRO", "['null'," + record("R", "{'name':'timestamp','type':'long'}") + "]");

        CamusWrapper<GenericData.Record> record = decode(id, hex("02"), avro(TEN_O_CLOCK));

        assertThat(record.getRecord().getSchema().getName()).isEqualTo("R");
        assertThat(record.getTimestamp()).isEqualTo(TEN_O_CLOCK);
        assertThat(decode(id, hex("00")).getRecord()).hasToString(quoted("{'value': null}"));
    }

    @Test
    void anAvroSchemaIsReadAsTheRegistryReadsIt() {
        String point = record("Point", "{'name':'x','type':'int'}");
        registry.register("a", "AVRO", quoted(record("A", "{'name':'p','type':" + point + "}")));
        registry.register("b", "AVRO", quoted(record("B", "{'name':'p','type':" + point + "}")));
        registry.register(
                "other",
                "AVRO",
                quoted(record("B", "{'name':'p','type':" + record("Point", "{'name':'x','type':'string'}") + "}")));
        String schema = record(
                "R",
                "{'name':'a','type':'A'},{'name':'b','type':'B'},{'name':'c','type':{'type':'array','items':{'type':'Point'}}}");
        int id = register("AVRO", schema, new Reference("A", "a", 1), new Reference("B", "b", 1));
        int clashing = register("AVRO", schema, new Reference("A", "a", 1), new Reference("B", "other", 1));

        assertThat(decode(id, hex("0204020600")).getRecord())
                .hasToString(quoted("{'a': {'p': {'x': 1}}, 'b': {'p': {'x': 2}}, 'c': [{'x': 3}]}"));
        assertThatThrownBy(() -> decode(clashing, hex("020000")))
                .isInstanceOf(SchemaRegistryException.class)
                .hasMessageContaining("Point");
    }

    @Test
    void aSchemaThatStrictReadersRefuseIsMadeValid() {
        BigInteger unscaled = new BigDecimal("1234.5").setScale(127).unscaledValue();
        int id = register(
                "AVRO",
                record(
                        "R",
                        "{'name':'s','type':'string','default':null},{'name':'kept','type':'int','default':7},"
                                + "{'name':'d','type':{'type':'bytes','logicalType':'decimal','scale':127,'precision':64}},"
                                + "{'name':'n','type':{'type':'bytes','logicalType':'decimal','scale':-2,'precision':5}}"));

        GenericRecord record = decode(
                        id, hex("0000"), avro(unscaled.toByteArray().length), unscaled.toByteArray(), hex("0201"))
                .getRecord();

        Schema strict = new Schema.Parser().parse(record.getSchema().toString());
        assertThat(strict.getField("kept").defaultVal()).isEqualTo(7);
        assertThat(decimalOf(record, "d")).isEqualByComparingTo("1234.5");
        assertThat((int) strict.getField("d").schema().getObjectProp("precision"))
                .isGreaterThanOrEqualTo(unscaled.toString().length());
        assertThat(strict.getField("n").schema().getObjectProps())
                .containsEntry("scale", -2)
                .doesNotContainKey("logicalType");
    }

    @ParameterizedTest
    @CsvSource({
        "org.apache.kafka.connect.data.Date, int, 20522, date, 1773100800000",
        "org.apache.kafka.connect.data.Timestamp, long, 1773136800000, timestamp-millis, 1773136800000",
        "org.apache.kafka.connect.data.Time, int, 1000, time-millis,",
        "io.debezium.time.Date, int, 20522, date, 1773100800000",
        "io.debezium.time.Timestamp, long, 1000, timestamp-millis, 1000",
        "io.debezium.time.MicroTimestamp, long, 1773136800000001, timestamp-micros, 1773136800000",
        "io.debezium.time.NanoTimestamp, long, 1773136800000000001, , 1773136800000",
        "io.debezium.time.Time, int, 1000,,",
        "io.debezium.time.MicroTime, long, 1000,,",
        "io.debezium.time.NanoTime, long, 1000,,",
        "io.debezium.time.MicroDuration, long, 1773136800000,,",
        "io.debezium.time.Year, int, 2026,,"
    })
    void aNamedTypeIsAColumnTypeAndAnEventTimeInEveryFormat(
            String name, String type, long value, String logicalType, Long time) {
        settings.setProperty("etl.default.timezone", "UTC");
        Map<Integer, byte[]> records = Map.of(
                register(
                                "AVRO",
                                record(
                                        "R",
                                        "{'name':'timestamp','type':{'type':'" + type + "','connect.name':'" + name
                                                + "'}}")),
                        avro(value),
                register(
                                "JSON",
                                "{'properties':{'timestamp':{'oneOf':[{'type':'null'},{'type':'integer','title':'"
                                        + name + "'}]}}}"),
                        json("{'timestamp':" + value + "}"),
                register(
                                "PROTOBUF",
                                PROTO3 + "message R { " + (type.equals("int") ? "int32" : "int64")
                                        + " timestamp = 1 [(confluent.field_meta) = { params: [{ key: 'connect.name', value: '"
                                        + name + "' }] }]; }"),
                        join(hex("00"), field(1, value)));

        records.forEach((id, data) -> {
            CamusWrapper<GenericData.Record> record = decode(id, data);
            assertThat(record.getTimestamp()).isEqualTo(time == null ? CamusWrapper.NO_TIMESTAMP : time);
            assertThat(logicalTypeOf(record.getRecord(), "timestamp")).isEqualTo(logicalType);
            assertThat(((Number) record.getRecord().get("timestamp")).longValue())
                    .isEqualTo(value);
        });
    }

    @Test
    void aNamedTypeMeansTheSameWithItsLogicalTypeAsWithout() {
        String before = record("R", "{'name':'d','type':{'type':'int','connect.name':'io.debezium.time.Date'}}");

        Schema after = decode(register("AVRO", before), hex("02")).getRecord().getSchema();

        assertThat(after.toString()).contains("logicalType");
        Schema old = AvroSchemas.parse(quoted(before));
        assertThat(List.of(SchemaMerger.merge(old, after, Set.of()), SchemaMerger.merge(after, old, Set.of())))
                .containsOnly(Optional.of(after));
    }

    @ParameterizedTest
    @CsvSource(
            quoteCharacter = '`',
            value = {"12345678901234567.89, 12345678901234567.89", "'MDk=', 123.45", "'1234', -26588.24", "5, 5.00"})
    void aConnectDecimalInJsonIsExact(String sent, String expected) {
        int id = register(
                "JSON",
                "{'properties':{'d':{'type':'number','title':'org.apache.kafka.connect.data.Decimal','connect.type':'bytes','connect.parameters':{'scale':'2'}}}}");

        assertThat(decimalOf(decode(id, json("{'d':" + sent + "}")).getRecord(), "d"))
                .hasToString(expected);
    }

    @Test
    void aConnectDecimalOfNoPrecisionGetsOneThatReadersTakeAndIsNeverCut() {
        int id = register(
                "JSON",
                "{'properties':{'d':{'type':'number','title':'org.apache.kafka.connect.data.Decimal','connect.parameters':{'scale':'0'}}}}");

        assertThat(typeOf(decode(id, json("{'d':" + "9".repeat(38) + "}")).getRecord(), "d")
                        .getLogicalType())
                .isEqualTo(LogicalTypes.decimal(38, 0));
        assertThatThrownBy(() -> decode(id, json("{'d':" + "9".repeat(39) + "}")))
                .isInstanceOf(MessageDecoderException.class);
    }

    @Test
    void aChoiceThatOnlyNarrowsKeepsTheColumnsAndOneThatListsNothingAllowsAnything() {
        int narrowed = register(
                "JSON",
                "{'properties':{'n':{'type':'integer'}},'anyOf':[{'properties':{'n':{'minimum':0}}},{'required':['z']}]}");
        int open = register(
                "JSON",
                "{'oneOf':[{'properties':{'a':{'type':'string'}},'additionalProperties':false},{'type':'object','required':['z']}]}");

        assertThat(decode(narrowed, json("{'n':1}")).getRecord().get("n")).isEqualTo(1L);
        assertThat(decode(open, json("{'z':1}")).getRecord().get("_others")).hasToString("{z=1}");
        assertThat(decode(open, json("{'a':5,'z':1}")).getRecord())
                .hasToString(quoted("{'a': null, '_others': {'a': '5', 'z': '1'}}"));
    }

    @Test
    void anUnnamedTimestampThatIsNotReadIsRemarked() {
        int open = register("JSON", "{'properties':{'a':{'type':'string'}}}");
        int single = register("AVRO", record("R", "{'name':'timestamp','type':'float'}"));

        assertThat(List.of(decode(open, json("{'timestamp':'n/a'}")), decode(single, hex("00000000"))))
                .allMatch(record -> ((InspectedRecord<?>) record).has(InspectedRecord.Remark.UNREAD_TIME_FIELD));
    }

    @Test
    void connectsBytesAndOddDoublesInJsonKeepTheirValues() {
        int id = register(
                "JSON",
                "{'properties':{'b':{'type':'string','connect.type':'bytes'},'x':{'type':'number','connect.type':'float64'}}}");

        GenericRecord record = decode(id, json("{'b':'aGk=','x':'-Infinity'}")).getRecord();

        assertThat(List.of(record.get("b"), record.get("x")))
                .containsExactly(ByteBuffer.wrap(hex("6869")), Double.NEGATIVE_INFINITY);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "'oneOf':[{'$ref':'#/$defs/click'},{'$ref':'#/$defs/pay'}]",
                "'anyOf':[{'type':'null'},{'$ref':'#/$defs/click'},{'allOf':[{'$ref':'#/$defs/pay'},{'required':['cents']}]}]",
                "'allOf':[{'$ref':'#/$defs/click'},{'$ref':'#/$defs/pay'},{'$ref':'#'}]",
                "'properties':{'kind':{'type':'string'}},'oneOf':[{'$ref':'#/$defs/click'},{'$ref':'#/$defs/pay'}]"
            })
    void aComposedJsonSchemaGivesColumnsAndTheEventsTime(String root) {
        int id = register(
                "JSON",
                "{" + root + ",'$defs':{"
                        + "'click':{'properties':{'kind':{'const':'click'},'timestamp':{'type':'integer'},'id':{'type':'string'},'by':{'properties':{'a':{'type':'integer'}}}}},"
                        + "'pay':{'properties':{'kind':{'const':'pay'},'timestamp':{'type':'integer'},'id':{'type':'integer'},'by':{'properties':{'b':{'type':'integer'}}},'cents':{'type':'integer'}}}}}");

        CamusWrapper<GenericData.Record> pay =
                decode(id, json("{'kind':'pay','timestamp':" + TEN_O_CLOCK + ",'id':7,'by':{'b':1},'cents':5}"));

        assertThat(pay.getTimestamp()).isEqualTo(TEN_O_CLOCK);
        assertThat(pay.getRecord())
                .hasToString(quoted("{'kind': 'pay', 'timestamp': " + TEN_O_CLOCK
                        + ", 'id': '7', 'by': {'a': null, 'b': 1, '_others': {}}, 'cents': 5, '_others': {}}"));
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "{}",
                "{'properties':{'a':{'type':'string'}}}",
                "{'oneOf':[{'type':'object'},{'type':'array'}]}",
                "{'properties':{'timestamp':{'type':['integer','string']}}}"
            })
    void aTimeThatTheJsonSchemaDoesNotPinDownIsStillFound(String schema) {
        assertThat(decode(register("JSON", schema), json("{'timestamp':" + TEN_O_CLOCK + "}"))
                        .getTimestamp())
                .isEqualTo(TEN_O_CLOCK);
    }

    @Test
    void aSettingNamesAFieldAsTheJsonDoes() {
        settings.setProperty("camus.message.timestamp.field", "@timestamp");

        assertThat(decode(
                                register("JSON", "{'properties':{'@timestamp':{'type':'string'}}}"),
                                json("{'@timestamp':'2026-03-10T10:00:00Z'}"))
                        .getTimestamp())
                .isEqualTo(TEN_O_CLOCK);
    }

    @Test
    void aMisfitIsNamedByItsWholePath() {
        int id = register("JSON", "{'properties':{'user':{'properties':{'the-id':{'type':'integer'}}}}}");

        assertThatThrownBy(() -> decode(id, json("{'user':{'the-id':'x'}}")))
                .hasMessageContaining("field 'user.the-id' holds");
    }

    @Test
    void anUnsignedTimeIsReadAndARowVersionIsPassedOverUnlessItIsConfigured() {
        int unsigned = register("PROTOBUF", PROTO3 + "message A { uint64 timestamp = 1; }");
        int rowVersion = register("PROTOBUF", PROTO3 + "message A { bytes timestamp = 1; }");

        assertThat(decode(unsigned, hex("00"), field(1, TEN_O_CLOCK)).getTimestamp())
                .isEqualTo(TEN_O_CLOCK);
        assertThat(decode(unsigned, hex("00")).getTimestamp()).isEqualTo(CamusWrapper.NO_TIMESTAMP);
        assertThat(decode(rowVersion, hex("00"), field(1, "v")).getTimestamp()).isEqualTo(CamusWrapper.NO_TIMESTAMP);
        settings.setProperty("camus.message.timestamp.field", "timestamp");
        assertThatThrownBy(() -> decode(rowVersion, hex("00"), field(1, "v")))
                .hasMessageContaining("the time in field 'timestamp'");
    }

    @ParameterizedTest
    @CsvSource({
        "calendar_period, CalendarPeriod",
        "color, Color",
        "date, Date",
        "datetime, DateTime",
        "dayofweek, DayOfWeek",
        "decimal, Decimal",
        "expr, Expr",
        "fraction, Fraction",
        "interval, Interval",
        "latlng, LatLng",
        "money, Money",
        "month, Month",
        "phone_number, PhoneNumber",
        "postal_address, PostalAddress",
        "quaternion, Quaternion",
        "timeofday, TimeOfDay"
    })
    void googlesTypesNeedNoReference(String file, String type) {
        int id = register(
                "PROTOBUF",
                PROTO3 + "import 'google/type/" + file
                        + ".proto'; import 'confluent/type/variant.proto'; message A { repeated google.type." + type
                        + " v = 1; confluent.type.Variant w = 2; }");

        assertThat(decode(id, hex("00")).getRecord()).hasToString(quoted("{'v': [], 'w': null}"));
    }

    @Test
    void connectsDecimalAndDateInProtobufAreADecimalAndAnEventTime() {
        settings.setProperty("camus.message.timestamp.field", "day");
        settings.setProperty("etl.default.timezone", "UTC");
        int id = register(
                "PROTOBUF",
                PROTO3
                        + "import 'confluent/meta.proto'; import 'confluent/type/decimal.proto'; import 'google/type/date.proto';"
                        + "message A { confluent.type.Decimal d = 1 [(confluent.field_meta) = { params: [{ value: '9', key: 'precision' }, { value: '2', key: 'scale' }] }]; google.type.Date day = 2; }");
        byte[] day = field(2, field(1, 2026), field(2, 3), field(3, 10));

        CamusWrapper<GenericData.Record> record =
                decode(id, hex("00"), field(1, field(1, hex("3039")), field(3, 1)), day);

        assertThat(record.getTimestamp()).isEqualTo(1_773_100_800_000L);
        assertThat(decimalOf(record.getRecord(), "d")).hasToString("1234.50");
        assertThatThrownBy(() -> decode(id, hex("00"), field(1, field(1, hex("3039")), field(3, 3)), day))
                .hasMessageContaining("decimal in field 'd'");
    }

    @Test
    void editionsGroupsAndPublicImportsAreRead() {
        int edition = register(
                "PROTOBUF",
                "// A comment.\nedition = '2023'; message A { reserved old, older; int32 set = 1; int32 plain = 2 [features.field_presence = IMPLICIT];"
                        + " B b = 3 [features.message_encoding = DELIMITED]; } message B { int32 x = 1; }");
        int implicit = register(
                "PROTOBUF",
                "edition = '2024'; option features.field_presence = IMPLICIT; export message A { int32 plain = 1; }");
        int group = register("PROTOBUF", "message A { optional group Inner = 3 { optional int32 x = 1; } }");
        registry.register("real", "PROTOBUF", quoted(PROTO3 + "message First { } message Second { int32 x = 1; }"));
        int forwarding =
                register("PROTOBUF", PROTO3 + "import public 'real.proto';", new Reference("real.proto", "real", 1));

        assertThat(decode(edition, hex("001b08071c")).getRecord())
                .hasToString(quoted("{'set': null, 'plain': 0, 'b': {'x': 7}}"));
        assertThat(decode(implicit, hex("00")).getRecord()).hasToString(quoted("{'plain': 0}"));
        assertThat(decode(group, hex("001b08071c")).getRecord()).hasToString(quoted("{'inner': {'x': 7}}"));
        assertThat(decode(forwarding, hex("0202"), field(1, 7)).getRecord()).hasToString(quoted("{'x': 7}"));
    }

    @Test
    void gluesFramingIsNamed() {
        settings.setProperty("schema.registry.url", registry.url());
        AvroMessageDecoder decoder = new AvroMessageDecoder();
        decoder.init(settings, "t");

        assertThatThrownBy(() -> decoder.decode(join(hex("0300"), new byte[17])))
                .hasMessageContaining("AWS Glue");
    }

    @Test
    void aSchemaThatIsNamedByItsGuidHasTheReferencesOfItsOwnContext() {
        registry.register("money", "AVRO", quoted(record("Money", "{'name':'euros','type':'int'}")));
        int id = registry.register(
                ":.shop:t-value",
                "AVRO",
                quoted(record("Pay", "{'name':'sum','type':'Money'}")),
                new Reference("Money", "money", 1));
        registry.register(":.shop:money", "AVRO", quoted(record("Money", "{'name':'cents','type':'int'}")));
        UUID guid = EmbeddedRegistry.guid(":.shop:", id);
        settings.setProperty("schema.registry.url", registry.url());
        AvroMessageDecoder decoder = new AvroMessageDecoder();
        decoder.init(settings, "t");

        byte[] prefix = ByteBuffer.allocate(17)
                .put((byte) 1)
                .putLong(guid.getMostSignificantBits())
                .putLong(guid.getLeastSignificantBits())
                .array();

        assertThat(decoder.decode(join(prefix, avro(42))).getRecord()).hasToString(quoted("{'sum': {'cents': 42}}"));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
    {'oneOf':[{'allOf':[{}],'properties':{'v':{'type':'integer'}}},{'allOf':[{}],'properties':{'v':{'type':'string'}}}]} | 'a' | "'a'"
    {'properties':{'v':{'type':'number'}},'allOf':[{'properties':{'v':{'type':'integer'}}}]} | 9007199254740993 | 9007199254740993
    {'allOf':[{'properties':{'v':{'maxLength':3}}},{'properties':{'v':{'type':'string'}}}]} | 'a' | a
    """)
    void noMemberOfAComposedSchemaForcesItsTypeOnAnother(String schema, String value, String stored) {
        assertThat(decode(register("JSON", schema), json("{'v':" + value + "}"))
                        .getRecord()
                        .get("v"))
                .hasToString(quoted(stored));
    }

    @Test
    void aChoiceThatListsNothingIsSeenBehindAReference() {
        int id = register(
                "JSON",
                "{'$ref':'#/$defs/e','$defs':{'e':{'oneOf':[{'properties':{'a':{'type':'string'}},'additionalProperties':false},{'type':'object'}]}}}");

        assertThat(decode(id, json("{'z':1}")).getRecord().get("_others")).hasToString("{z=1}");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
    {'properties':{'header':{'type':'object'}},'additionalProperties':false} | {'header':{'time':%d}}
    {'properties':{'a':{'type':'string'}}} | {'header':{'time':%d}}
    {'properties':{'header':{'properties':{'a':{'type':'string'}}}},'additionalProperties':false} | {'header':{'time':%d}}
    {'properties':{'after':{},'op':{},'source':{'type':'object'}}} | {'source':{'ts_ms':%d}}
    """)
    void everyUsualTimeFieldIsFoundWhereTheJsonSchemaLeavesItOut(String schema, String record) {
        assertThat(decode(register("JSON", schema), json(record.replace("%d", "" + TEN_O_CLOCK)))
                        .getTimestamp())
                .isEqualTo(TEN_O_CLOCK);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
    'connect.name':'io.debezium.time.ZonedTime' | 10:15:30Z |
    'logicalType':'uuid' | 123e4567-e89b-12d3-a456-426614174000 |
    'connect.name':'io.debezium.time.IsoDate' | 2026-03-10Z | 2026-03-10T00:00:00Z
    """)
    void aNamedTypeOfTextSaysWhetherItIsATime(String name, String value, Instant time) {
        settings.setProperty("etl.default.timezone", "UTC");
        int id = register("AVRO", record("R", "{'name':'timestamp','type':{'type':'string'," + name + "}}"));

        assertThat(decode(id, avro(value.length()), json(value)).getTimestamp())
                .isEqualTo(time == null ? CamusWrapper.NO_TIMESTAMP : time.toEpochMilli());
    }

    @Test
    void aDecimalInBase64MustFitItsPrecision() {
        int id = register(
                "JSON",
                "{'properties':{'d':{'type':'number','title':'org.apache.kafka.connect.data.Decimal','connect.parameters':{'scale':'0','connect.decimal.precision':'4'}}}}");

        assertThatThrownBy(() -> decode(id, json("{'d':'MDk='}"))).hasMessageContaining("field 'd' holds");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
    message Order { B home = 1; L line = 2; message L { B ship = 1; } } message B { } | Order io.camus.proto.B Order.L
    message Order { L line = 1; message L { B bill = 1; map<string, B> ship = 2; } } message B { } | Order Order.L io.camus.proto.B
    message Order { B a = 1; B b = 2; L line = 3; message L { Order up = 1; } } message B { } | io.camus.proto.Order io.camus.proto.B Order.L
    message Order { L line = 1; B home = 2; message L { B ship = 1; } } message B { } | Order Order.L B
    """)
    void aMessageGetsANamespaceOnlyIfAHeaderCouldNotReferToIt(String messages, String names) {
        Schema schema = decode(register("PROTOBUF", PROTO3 + messages), hex("00"))
                .getRecord()
                .getSchema();

        assertThat(namesIn(schema, new LinkedHashSet<>())).containsExactly(names.split(" "));
    }

    private static Set<String> namesIn(Schema type, Set<String> names) {
        if (type.getType() == Schema.Type.RECORD && names.add(type.getFullName())) {
            type.getFields()
                    .forEach(field -> AvroSchemas.branches(field.schema()).forEach(branch -> namesIn(branch, names)));
        }
        return names;
    }

    @Test
    void aNegativeScaleInProtobufBecomesZero() {
        int id = register(
                "PROTOBUF",
                PROTO3 + "import 'confluent/type/decimal.proto';"
                        + "message A { confluent.type.Decimal d = 1 [(confluent.field_meta) = { params: [{ value: '5', key: 'precision' }, { value: '-2', key: 'scale' }] }]; }");

        assertThat(decimalOf(
                        decode(id, hex("00"), field(1, field(1, hex("3039")), field(3, -2)))
                                .getRecord(),
                        "d"))
                .hasToString("1234500");
    }

    @Test
    void aFilterOrAPathSeesADecimalAsItsNumber() {
        int unsigned = register("PROTOBUF", PROTO3 + "message A { uint64 v = 1; }");
        int scaled = register(
                "AVRO",
                record("R", "{'name':'v','type':{'type':'bytes','logicalType':'decimal','precision':9,'scale':8}}"));
        int variable = register(
                "PROTOBUF",
                PROTO3
                        + "message A { message VariableScaleDecimal { int32 scale = 1; bytes value = 2; } VariableScaleDecimal v = 1; }");
        int json = register(
                "JSON",
                "{'properties':{'v':{'title':'io.debezium.data.VariableScaleDecimal','properties':{'scale':{'type':'integer'},'value':{'type':'string','connect.type':'bytes'}}}}}");

        assertThat(Stream.of(
                                decode(unsigned, hex("00"), field(1, 66)),
                                decode(scaled, hex("02ff")),
                                decode(variable, hex("00"), field(1, field(1, 1), field(2, hex("42")))),
                                decode(json, json("{'v':{'scale':2,'value':'MDk='}}")))
                        .map(record -> RecordFields.text(RecordFields.of(record), FieldPath.of("v"))))
                .containsExactly("66", "-0.00000001", "6.6", "123.45");
    }
}
