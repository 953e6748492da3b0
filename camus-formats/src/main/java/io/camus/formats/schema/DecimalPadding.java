package io.camus.formats.schema;

import java.nio.ByteBuffer;
import java.util.List;
import java.util.Map;
import org.apache.avro.Schema;
import org.apache.avro.generic.GenericRecord;
import org.jspecify.annotations.Nullable;

/**
 * The leading bytes of a decimal that only repeat its sign. Avro files keep them and Parquet files don't, so whatever
 * compares the records of two files must leave them out.
 */
public final class DecimalPadding {
    private DecimalPadding() {}

    /** Whether a byte adds nothing to the number that goes on with the next. */
    static boolean isPadding(byte first, byte next) {
        return first == next >> 7;
    }

    /** Whether one value of a type can have several lengths. */
    static boolean varies(Schema type) {
        return type.getType() == Schema.Type.BYTES
                && ("decimal".equals(type.getProp("logicalType"))
                        || ConnectTypes.DECIMAL.equals(type.getProp(ConnectTypes.NAME)));
    }

    /** False if {@link #strip} would change no value of a schema. */
    public static boolean mayOccurIn(Schema schema) {
        String text = schema.toString();
        return text.contains("\"decimal\"") || text.contains(ConnectTypes.DECIMAL);
    }

    /** Moves each decimal in a value of Avro's generic model past its padding. */
    public static void strip(@Nullable Object value, Schema type) {
        if (value instanceof GenericRecord record) {
            record.getSchema().getFields().forEach(field -> strip(record.get(field.pos()), field.schema()));
        } else if (value instanceof List<?> items) {
            Schema itemType = branch(type, Schema.Type.ARRAY).getElementType();
            items.forEach(item -> strip(item, itemType));
        } else if (value instanceof Map<?, ?> entries) {
            Schema valueType = branch(type, Schema.Type.MAP).getValueType();
            entries.values().forEach(entry -> strip(entry, valueType));
        } else if (value instanceof ByteBuffer bytes && varies(branch(type, Schema.Type.BYTES))) {
            while (bytes.remaining() > 1 && isPadding(bytes.get(bytes.position()), bytes.get(bytes.position() + 1))) {
                bytes.get();
            }
        }
    }

    private static Schema branch(Schema type, Schema.Type kind) {
        return type.isUnion() ? type.getTypes().get(type.getIndexNamed(kind.getName())) : type;
    }
}
