package io.camus.formats.schema;

import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.Map;
import java.util.Set;
import org.apache.avro.JsonProperties;
import org.apache.avro.Schema;
import org.jspecify.annotations.Nullable;

/** Estimates the heap that a parsed schema takes. */
public final class SchemaFootprint {
    private static final long FIELD_BYTES = 256;
    private static final long TYPE_BYTES = 256;
    private static final long ENTRY_BYTES = 160;

    private SchemaFootprint() {}

    /** In bytes. A type that several fields share counts once. */
    public static long of(Schema schema) {
        return add(schema, Collections.newSetFromMap(new IdentityHashMap<>()));
    }

    private static long add(Schema type, Set<Schema> counted) {
        if (!counted.add(type)) {
            return 0;
        }
        long bytes = TYPE_BYTES + ofNotes(type, type.getDoc());
        if (type.getType() == Schema.Type.RECORD) {
            for (Schema.Field field : type.getFields()) {
                bytes += FIELD_BYTES + ofNotes(field, field.doc());
            }
        } else if (type.getType() == Schema.Type.ENUM) {
            bytes += ENTRY_BYTES * type.getEnumSymbols().size();
        }
        for (Schema part : AvroSchemas.parts(type)) {
            bytes += add(part, counted);
        }
        return bytes;
    }

    private static long ofNotes(JsonProperties holder, @Nullable String doc) {
        long bytes = doc == null ? 0 : doc.length();
        if (holder.hasProps()) {
            for (Object value : holder.getObjectProps().values()) {
                int entries = value instanceof Map<?, ?> nested ? 1 + nested.size() : 1;
                bytes += ENTRY_BYTES * entries + String.valueOf(value).length();
            }
        }
        return bytes;
    }
}
