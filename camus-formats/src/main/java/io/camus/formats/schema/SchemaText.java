package io.camus.formats.schema;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.camus.core.json.Json;
import java.util.function.BiConsumer;
import java.util.stream.IntStream;
import org.apache.avro.Schema;
import org.apache.avro.util.internal.Accessor;

/** Changes what a schema says of its plain types, in its JSON. The encoding of its data stays the same. */
final class SchemaText {
    private final BiConsumer<ObjectNode, Schema> change;

    private SchemaText(BiConsumer<ObjectNode, Schema> change) {
        this.change = change;
    }

    /** Also drops each default that does not fit its type, since strict readers refuse the whole schema for it. */
    static Schema rewrite(Schema schema, BiConsumer<ObjectNode, Schema> change) {
        try {
            JsonNode before = Json.PLAIN.readTree(schema.toString());
            JsonNode after = before.deepCopy();
            new SchemaText(change).visit(after, schema);
            return after.equals(before) ? schema : AvroSchemas.parse(after.toString());
        } catch (JsonProcessingException e) {
            throw new IllegalArgumentException("the schema is nested too deeply", e);
        }
    }

    /** Where a type is only named, its text is not an object, and there is nothing to do. */
    private void visit(JsonNode text, Schema type) {
        if (type.isUnion()) {
            IntStream.range(0, text.size())
                    .forEach(branch -> visit(text.get(branch), type.getTypes().get(branch)));
        } else if (text instanceof ObjectNode object) {
            switch (type.getType()) {
                case RECORD ->
                    type.getFields()
                            .forEach(field ->
                                    visit((ObjectNode) object.get("fields").get(field.pos()), field));
                case ARRAY -> visit(object.get("items"), type.getElementType());
                case MAP -> visit(object.get("values"), type.getValueType());
                default -> change.accept(object, type);
            }
        }
    }

    private void visit(ObjectNode text, Schema.Field field) {
        if (field.hasDefaultValue() && !field.schema().isValidDefault(Accessor.defaultValue(field))) {
            text.remove("default");
        }
        visit(text.get("type"), field.schema());
    }
}
