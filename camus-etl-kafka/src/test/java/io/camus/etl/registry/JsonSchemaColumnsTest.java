package io.camus.etl.registry;

import static io.camus.etl.registry.WirePayloads.field;
import static io.camus.etl.registry.WirePayloads.hex;
import static io.camus.etl.registry.WirePayloads.id;
import static io.camus.etl.registry.WirePayloads.json;
import static io.camus.etl.registry.WirePayloads.quoted;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.camus.formats.edit.AvroFieldEdit;
import io.camus.formats.edit.FieldEdit;
import io.camus.formats.edit.RecordFields;
import io.camus.formats.field.FieldPath;
import io.camus.formats.field.FieldValue;
import io.camus.testkit.EmbeddedRegistry.Reference;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.avro.LogicalTypes;
import org.apache.avro.Schema;
import org.apache.avro.generic.GenericRecord;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** The names and types of the columns that a JSON Schema gives. */
class JsonSchemaColumnsTest extends RegistryDecoding {
    private GenericRecord withValue(String type, String value) {
        return decode(register("JSON", "{'properties':{'v':" + type + "}}"), json("{'v':" + value + "}"))
                .getRecord();
    }

    private List<String> columnsOf(String... properties) {
        String listed = Stream.of(properties).map(name -> "'" + name + "':{}").collect(Collectors.joining(","));
        return decode(register("JSON", "{'additionalProperties':false,'properties':{" + listed + "}}"), json("{}"))
                .getRecord()
                .getSchema()
                .getFields()
                .stream()
                .map(Schema.Field::name)
                .toList();
    }

    @Test
    void aColumnsNameNeverPassesToAnotherProperty() {
        assertThat(columnsOf("user-id", "@timestamp", "größe")).containsExactly("user_id", "_timestamp", "gr__e");
        assertThat(columnsOf("氏名", "住所")).containsExactly("_u6c0f_u540d", "_u4f4f_u6240");
        assertThat(columnsOf("住所")).containsExactly("_u4f4f_u6240");
        assertThat(columnsOf("user-id", "user_id", "id")).containsExactly("user_u002did", "user_u005fid", "id");
        assertThat(columnsOf("氏", "_u6c0f", "", "_")).containsExactly("_u6c0f", "_u005fu6c0f", "_u", "_u005f");
    }

    @ParameterizedTest
    @ValueSource(strings = {"1152921504606847000", "123456789012345680000", "200000000000000000000000", "-0.0", "0.0"})
    void theShortestTextOfADoubleIsThatDouble(String text) {
        assertThat(withValue("{'type':'number'}", text).get("v")).isEqualTo(Double.valueOf(text));
    }

    @ParameterizedTest
    @CsvSource({"integer, 18446744073709551615", "number, 9007199254740993", "number, 1E+400"})
    void aNumberThatItsColumnCannotHoldIsKeptIfTheObjectIsOpen(String type, String value) {
        GenericRecord record = withValue("{'type':'" + type + "'}", value);
        int closed = register("JSON", "{'additionalProperties':false,'properties':{'v':{'type':'" + type + "'}}}");

        assertThat(record).hasToString(quoted("{'v': null, '_others': {'v': '" + value + "'}}"));
        assertThat(RecordFields.text(FieldValue.of(record), FieldPath.of("v"))).isEqualTo(value);
        assertThatThrownBy(() -> decode(closed, json("{'v':" + value + "}"))).hasMessageContaining("field 'v' holds");
        assertThatThrownBy(() -> withValue("{'type':'integer'}", "1.5")).hasMessageContaining("field 'v' holds");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "#/$defs/Map%3CA+%3E",
                "https://x.example/s/a.json#/$defs/n",
                "a.json#/$defs/n",
                "n.json",
                "./n.json",
                "../s/n.json#"
            })
    void aReferenceIsAUri(String reference) {
        registry.register("n", "JSON", quoted("{'type':'integer'}"));
        int id = register(
                "JSON",
                "{'$id':'https://x.example/s/a.json','properties':{'v':{'$ref':'" + reference
                        + "'}},'$defs':{'Map<A+>':{'type':'integer'},'n':{'type':'integer'}}}",
                new Reference("https://x.example/s/n.json", "n", 1));

        assertThat(decode(id, json("{'v':1}")).getRecord().get("v")).isEqualTo(1L);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
    {'oneOf':[{'const':'a'},{'const':'b'},{'type':'null'}]} | 'a' | a
    {'allOf':[{'type':'string'},{'enum':['a']},{'maxLength':1}]} | 'a' | a
    {'oneOf':[{'const':'a'},{'const':1}]} | 'a' | "'a'"
    {'oneOf':[{'const':'a'},{'$ref':'#/properties/v'}]} | 'a' | "'a'"
    {'allOf':[{'properties':{'a':{'type':'integer'}}},{'properties':{'b':{'$ref':'#/properties/v'}}}]} | {'a':1} | {'a': 1, 'b': null, '_others': {}}
    """)
    void aNestedCompositionOfOneTypeHasThatType(String type, String value, String stored) {
        assertThat(withValue(type, value).get("v")).hasToString(quoted(stored));
    }

    @ParameterizedTest
    @ValueSource(strings = {"1234500", "'MDk='"})
    void aNegativeScaleBecomesZero(String sent) {
        GenericRecord record = withValue(
                "{'type':'number','title':'org.apache.kafka.connect.data.Decimal','connect.parameters':{'scale':'-2','connect.decimal.precision':'5'}}",
                sent);

        assertThat(typeOf(record, "v").getLogicalType()).isEqualTo(LogicalTypes.decimal(7, 0));
        assertThat(decimalOf(record, "v")).hasToString("1234500");
    }

    @ParameterizedTest
    @CsvSource(
            quoteCharacter = '`',
            value = {"42, 42.0", "123.45, 123.45", "12345678, 1.2345678E7", "9007199254740993, 9007199254740993.00"})
    void aDecimalIsHashedAsADoubleUnlessIdsWouldCollide(String sent, String hashed) {
        assertThat(hashedText(withValue(
                        "{'type':'number','title':'org.apache.kafka.connect.data.Decimal','connect.parameters':{'scale':'2'}}",
                        sent)))
                .isEqualTo(hashed);
    }

    @Test
    void bytesAreHashedAsTheirTextInTheJsonAndOtherwiseInHexadecimal() {
        int proto = register("PROTOBUF", PROTO3 + "message A { uint64 v = 1; }");

        assertThat(hashedText(withValue("{'type':'string','connect.type':'bytes'}", "'aGk='")))
                .isEqualTo("aGk=");
        assertThat(hashedText(decode(proto, hex("00"), field(1, 66)).getRecord()))
                .isEqualTo("42");
    }

    private static Object hashedText(GenericRecord record) {
        FieldEdit edit = new FieldEdit(FieldEdit.Action.REPLACE, FieldPath.of("v"), text -> text);
        return ((GenericRecord) new AvroFieldEdit(record.getSchema(), edit).apply(record)).get("v");
    }
}
