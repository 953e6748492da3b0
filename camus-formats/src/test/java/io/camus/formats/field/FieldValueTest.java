package io.camus.formats.field;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.apache.avro.Schema;
import org.apache.avro.generic.GenericData;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

class FieldValueTest {
    private static final Schema SCHEMA = new Schema.Parser().parse("""
            {"type":"record","name":"R","fields":[
              {"name":"_at","type":"int","camus.json.name":"@at","aliases":["was","user"]},
              {"name":"user","type":["null",{"type":"record","name":"U","fields":[{"name":"email","type":"string"}]}]},
              {"name":"past","type":{"type":"array","items":"U"}},
              {"name":"_others","type":{"type":"map","values":{"type":"string","camus.json.text":"true"}},"camus.json.others":"true"}]}""");

    private static Stream<FieldValue> records() throws IOException {
        GenericData.Record avro = new GenericData.Record(SCHEMA);
        avro.put("_at", 1);
        avro.put("past", List.of());
        avro.put("_others", Map.of("a.b", "{\"c\":2}"));
        return Stream.of(avro, new ObjectMapper().readTree("""
                {"@at":1,"user":{"email":null},"past":[{},{"email":"x"}],"a.b":{"c":2}}""")).map(FieldValue::of);
    }

    @ParameterizedTest
    @MethodSource("records")
    void aPathFindsTheSameInAvroAsInTheJsonThatItCameFrom(FieldValue record) {
        assertThat(Stream.of("@at", "a.b.c", "user.email", "a")
                        .map(path -> record.find(FieldPath.of(path)))
                        .map(found -> found == null ? null : FieldValue.textOf(found.value())))
                .containsExactly("1", "2", null, null);
        assertThat(Stream.of("user.email", "past.email", "a.b.c", "email", "user.Email")
                        .filter(path -> record.has(FieldPath.of(path))))
                .containsExactly("user.email", "past.email", "a.b.c");
        assertThat(record.paths(100))
                .containsExactlyInAnyOrder("@at", "user", "past", "a.b", "user.email", "past.email", "a.b.c");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "email phone",
                "email;phone",
                "email|phone",
                "$.email",
                "/user/email",
                ".email",
                "user.",
                "users[0].email",
                "[email]",
                "*.email",
                "user->email",
                "\"email\"",
                "email\u00a0phone"
            })
    void anotherNotationIsRefused(String typed) {
        assertThatThrownBy(() -> FieldPath.typed(typed)).hasMessageContaining("is not a dotted path");
    }

    @Test
    void aNameMayHoldSigns() {
        assertThat(Stream.of("$email", "@timestamp", "labels.app.io/name", "first\\ name")
                        .map(FieldPath::typed))
                .containsExactly("$email", "@timestamp", "labels.app.io/name", "first name");
    }

    @Test
    void aRenamedFieldGoesByItsOldNameUntilAnotherTakesIt() throws IOException {
        Schema.Field renamed = SCHEMA.getField("_at");

        assertThat(records().findFirst().orElseThrow().find(FieldPath.of("was")).value())
                .isEqualTo(1);
        assertThat(FieldPath.of("was").child(SCHEMA, renamed).isEnd()).isTrue();
        assertThat(FieldPath.of("user").child(SCHEMA, renamed)).isNull();
    }
}
