package io.camus.etl.fields;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.linkedin.camus.coders.CamusWrapper;
import io.camus.etl.avro.ValueRecord;
import io.camus.etl.json.JsonSchemas;
import java.nio.ByteBuffer;
import java.util.Collection;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import org.apache.avro.Schema;
import org.apache.avro.generic.GenericData;
import org.apache.avro.generic.GenericFixed;
import org.apache.avro.generic.IndexedRecord;
import org.jspecify.annotations.Nullable;

/** The fields of one record, by dotted path. A dot may also be part of a name. */
public final class Fields {
    private final Object root;

    private Fields(Object root) {
        this.root = root;
    }

    /** Refuses a record that is neither Avro nor a JSON object. */
    public static Fields of(CamusWrapper<?> wrapper) {
        Object record = wrapper.getRecord();
        return new Fields(record instanceof IndexedRecord ? record : JsonText.tree(record));
    }

    /** Null if the field is null or missing. Refuses a path that leads into a list, where it has no one value. */
    public @Nullable String text(String path) {
        return textOf(find(root, path));
    }

    private static @Nullable Object find(@Nullable Object parent, String path) {
        if (parent instanceof Collection || parent instanceof ArrayNode) {
            throw new IllegalArgumentException(
                    "the field " + path + " is asked of a list, which has no one value for it");
        }
        Object value = child(parent, path);
        for (int dot = path.indexOf('.'); value == null && dot >= 0; dot = path.indexOf('.', dot + 1)) {
            Object inner = child(parent, path.substring(0, dot));
            value = inner == null ? null : find(inner, path.substring(dot + 1));
        }
        return value;
    }

    /** A field that was made from JSON also goes by its name there. */
    private static @Nullable Object fieldOf(IndexedRecord record, String name) {
        Schema.Field named = record.getSchema().getField(name);
        for (Schema.Field field : named == null ? record.getSchema().getFields() : List.of(named)) {
            if (named != null || name.equals(field.getProp(JsonSchemas.NAME))) {
                return opened(record.get(field.pos()), field.schema());
            } else if (isUnnamed(record.getSchema(), field)) {
                return child(opened(record.get(field.pos()), field.schema()), name);
            }
        }
        return null;
    }

    /** Whether a decoder made the field up, to hold unlisted properties or a whole value, so that a path may leave it out. */
    static boolean isUnnamed(Schema record, Schema.Field field) {
        return field.getProp(JsonSchemas.OTHERS) != null || (field.pos() == 0 && ValueRecord.is(record));
    }

    /** The value, with any JSON that it holds as text parsed. */
    private static @Nullable Object opened(@Nullable Object value, Schema schema) {
        if (value instanceof Map<?, ?> map) {
            Schema type =
                    schema.isUnion() ? schema.getTypes().get(GenericData.get().resolveUnion(schema, map)) : schema;
            if (JsonText.isHeldBy(type.getValueType())) {
                ObjectNode object = JsonNodeFactory.instance.objectNode();
                map.forEach((key, text) ->
                        object.set(key.toString(), text == null ? object.nullNode() : JsonText.held(text)));
                return object;
            }
        }
        return value != null && JsonText.isHeldBy(schema) ? JsonText.held(value) : value;
    }

    private static @Nullable Object child(@Nullable Object parent, String name) {
        if (parent instanceof IndexedRecord record) {
            return fieldOf(record, name);
        } else if (parent instanceof Map<?, ?> map) {
            // Avro's keys are of its own string class.
            return map.entrySet().stream()
                    .filter(entry -> entry.getKey().toString().equals(name))
                    .findFirst()
                    .map(Map.Entry::getValue)
                    .orElse(null);
        }
        return parent instanceof JsonNode object ? object.get(name) : null;
    }

    /** Text as it is, bytes in hexadecimal, and anything else as JSON. */
    static @Nullable String textOf(@Nullable Object value) {
        if (value instanceof JsonNode json) {
            return json.isNull() ? null : json.isValueNode() ? json.asText() : json.toString();
        } else if (value instanceof ByteBuffer buffer) {
            byte[] bytes = new byte[buffer.remaining()];
            buffer.duplicate().get(bytes);
            return HexFormat.of().formatHex(bytes);
        } else if (value instanceof GenericFixed fixed) {
            return HexFormat.of().formatHex(fixed.bytes());
        } else if (value instanceof Collection || value instanceof Map) {
            return GenericData.get().toString(value);
        }
        return value == null ? null : value.toString();
    }
}
