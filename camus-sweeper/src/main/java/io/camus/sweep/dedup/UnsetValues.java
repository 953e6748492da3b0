package io.camus.sweep.dedup;

import com.fasterxml.jackson.databind.JsonNode;
import io.camus.formats.field.FieldValue;
import io.camus.formats.schema.FieldDefaults;
import java.nio.ByteBuffer;
import java.util.Collection;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import org.apache.avro.Schema;
import org.apache.avro.generic.GenericRecord;
import org.apache.avro.util.Utf8;
import org.jspecify.annotations.Nullable;

/**
 * Tells the values that identify nothing: null, empty ones, and a field's default, which a record holds as well when no one set
 * the field. Not thread-safe.
 */
final class UnsetValues {
    private final IdentityHashMap<Schema.Field, List<Object>> defaults = new IdentityHashMap<>();

    /** Whether a value is unset, or lies in one that is a default. */
    boolean contains(FieldValue found) {
        for (FieldValue holder = found; holder != null; holder = holder.parent()) {
            if (holder.field() != null && isDefault(holder.field(), holder.value())) {
                return true;
            }
        }
        return isEmpty(found.value());
    }

    private boolean isDefault(Schema.Field field, @Nullable Object value) {
        return defaults.computeIfAbsent(field, FieldDefaults::values).contains(value);
    }

    private boolean isEmpty(@Nullable Object value) {
        if (value instanceof CharSequence text) {
            return text instanceof Utf8 bytes ? bytes.getByteLength() == 0 : text.isEmpty();
        } else if (value instanceof JsonNode json) {
            return json.isContainerNode()
                    ? json.valueStream().allMatch(this::isEmpty)
                    : json.isNull() || "".equals(json.textValue());
        } else if (value instanceof GenericRecord record) {
            return record.getSchema().getFields().stream()
                    .allMatch(field -> isDefault(field, record.get(field.pos())) || isEmpty(record.get(field.pos())));
        } else if (value instanceof Map<?, ?> map) {
            return isEmpty(map.values());
        } else if (value instanceof Collection<?> items) {
            return items.stream().allMatch(this::isEmpty);
        }
        return value == null || (value instanceof ByteBuffer bytes && !bytes.hasRemaining());
    }
}
