package io.camus.etl.fields;

import com.fasterxml.jackson.databind.JsonNode;
import com.linkedin.camus.coders.CamusWrapper;
import java.nio.ByteBuffer;
import java.util.Collection;
import java.util.HexFormat;
import java.util.Map;
import org.apache.avro.Schema;
import org.apache.avro.generic.GenericData;
import org.apache.avro.generic.GenericFixed;
import org.apache.avro.generic.IndexedRecord;
import org.jspecify.annotations.Nullable;

/** The fields of one record, by dotted path. {@code a.b} also names a top-level field of that very name. */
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

    /** Null if the field is null or missing. */
    public @Nullable String text(String path) {
        Object value = child(root, path);
        if (value == null && path.indexOf('.') >= 0) {
            value = root;
            for (String name : path.split("\\.", -1)) {
                value = child(value, name);
            }
        }
        return textOf(value);
    }

    private static @Nullable Object child(@Nullable Object parent, String name) {
        if (parent instanceof IndexedRecord record) {
            Schema.Field field = record.getSchema().getField(name);
            return field == null ? null : record.get(field.pos());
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
