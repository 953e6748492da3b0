package io.camus.etl.fields;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.linkedin.camus.coders.CamusWrapper;
import io.camus.etl.time.FieldPath;
import java.io.IOException;
import java.util.List;
import java.util.stream.Stream;
import org.apache.avro.Schema;
import org.apache.avro.generic.GenericData;
import org.apache.avro.generic.GenericDatumReader;
import org.apache.avro.generic.GenericRecord;
import org.apache.avro.io.DecoderFactory;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** One edit means the same for Avro and for JSON. */
class EditTest {
    private static final Schema SCHEMA = new Schema.Parser().parse("""
        {"type":"record","name":"User","fields":[
          {"name":"id","type":"long","default":0},
          {"name":"home","type":{"type":"record","name":"Place","fields":[{"name":"zip","type":"int"},{"name":"city","type":"string"}]}},
          {"name":"past","type":{"type":"array","items":"Place"}},
          {"name":"tags","type":{"type":"map","values":"string"}},
          {"name":"friend","type":["null","User"],"default":null}]}""");
    private static final String RECORD =
            "{'id':7,'home':{'zip':1,'city':'A'},'past':[{'zip':2,'city':'B'}],'tags':{'x':'y'},'friend':null}"
                    .replace('\'', '"');

    private static Edit edit(Edit.Action action, String paths) {
        return new Edit(action, FieldPath.of(List.of(paths.split(","))), text -> "<" + text + ">");
    }

    private static GenericRecord avro() throws IOException {
        return new GenericDatumReader<GenericRecord>(SCHEMA)
                .read(null, DecoderFactory.get().jsonDecoder(SCHEMA, RECORD));
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            quoteCharacter = '`',
            value = {
                "KEEP|id,past.city,nothing|{'id':7,'past':[{'city':'B'}]}",
                "KEEP|home,tags.z,friend.id|{'home':{'zip':1,'city':'A'},'tags':{},'friend':null}",
                "DROP|home.zip,past.city,tags.x,friend|{'id':7,'home':{'city':'A'},'past':[{'zip':2}],'tags':{}}",
                "REPLACE|id,past.zip,tags.x,friend|{'id':'<7>','home':{'zip':1,'city':'A'},'past':[{'zip':'<2>','city':'B'}],'tags':{'x':'<y>'},'friend':null}"
            })
    void anEditGivesTheSameForAvroAndJson(Edit.Action action, String paths, String expected) throws IOException {
        assertThat(JsonText.edited(RECORD, edit(action, paths))).isEqualTo(expected.replace('\'', '"'));

        GenericRecord edited = (GenericRecord) new AvroEdit(SCHEMA, edit(action, paths)).apply(avro());
        assertThat(edited.toString().replace(" ", "")).isEqualTo(expected.replace('\'', '"'));
        assertThat(GenericData.get()
                        .validate(new Schema.Parser().parse(edited.getSchema().toString()), edited))
                .isTrue();
    }

    @Test
    void aRecordThatHoldsItsOwnTypeCanBeExtended() throws IOException {
        GenericRecord extended = (GenericRecord) new AvroExtension(
                        SCHEMA, List.of(new Schema.Field("n", Schema.create(Schema.Type.INT))))
                .apply(avro(), List.of(3));
        assertThat(extended.get("n")).isEqualTo(3);
        Schema parsed = new Schema.Parser().parse(extended.getSchema().toString());
        assertThat(parsed.getField("friend").schema().getTypes().get(1)).isEqualTo(SCHEMA);
    }

    @Test
    void anEditOfJsonKeepsNumbersAsWrittenAndMeetsEveryRepeatedName() {
        assertThat(JsonText.edited(
                        "{\"a\":1,\"n\":[-0.0,1e400,NaN,12345678901234567890.10],\"a\":2}",
                        edit(Edit.Action.DROP, "a")))
                .isEqualTo("{\"n\":[-0.0,1e400,NaN,12345678901234567890.10]}");
    }

    @Test
    void fieldsAreFoundInAvroAndJsonAlike() throws IOException {
        for (Object record : List.of(avro(), RECORD)) {
            Fields fields = Fields.of(new CamusWrapper<>(record));
            assertThat(Stream.of("id", "home.city", "tags.x", "friend.id", "id.x")
                            .map(fields::text))
                    .containsExactly("7", "A", "y", null, null);
        }
        assertThatThrownBy(() -> Fields.of(new CamusWrapper<>("secret")))
                .hasMessageNotContaining("secret")
                .hasNoCause();
    }
}
