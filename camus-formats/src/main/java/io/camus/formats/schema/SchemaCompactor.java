package io.camus.formats.schema;

import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.Map;
import org.apache.avro.Schema;
import org.apache.avro.SchemaParseException;
import org.apache.avro.util.internal.Accessor;

/**
 * Copies a wide schema so that it takes about a quarter of the heap. Avro's parser builds each field's type anew, though
 * thousands of columns have only a few types, and their names recur in every version.
 */
public final class SchemaCompactor {
    /** Below this there is little to save. */
    private static final long LEAST_BYTES = 64 << 10;

    private final IdentityHashMap<Schema, Schema> records = new IdentityHashMap<>();
    private final Map<Schema, Schema> plainTypes = new HashMap<>();

    private SchemaCompactor() {}

    /** A schema with the same text, whose fields may share the instances of their types. */
    public static Schema compact(Schema schema) {
        try {
            return SchemaFootprint.of(schema) < LEAST_BYTES ? schema : new SchemaCompactor().copy(schema);
        } catch (SchemaParseException e) {
            // It has a name that only a lenient parser lets through.
            return schema;
        }
    }

    private Schema copy(Schema type) {
        if (isPlain(type)) {
            return plainTypes.computeIfAbsent(type, first -> first);
        }
        return switch (type.getType()) {
            case RECORD -> copyRecord(type);
            case UNION ->
                Schema.createUnion(type.getTypes().stream().map(this::copy).toList());
            case ARRAY -> withProperties(Schema.createArray(copy(type.getElementType())), type);
            case MAP -> withProperties(Schema.createMap(copy(type.getValueType())), type);
            default -> type;
        };
    }

    /** Whether it has no named type in it, whose equality would leave out its documentation and its aliases. */
    private static boolean isPlain(Schema type) {
        return !AvroSchemas.isNamed(type) && AvroSchemas.parts(type).stream().allMatch(SchemaCompactor::isPlain);
    }

    private Schema copyRecord(Schema record) {
        Schema copy = records.get(record);
        if (copy == null) {
            copy = withProperties(
                    Schema.createRecord(record.getName(), record.getDoc(), record.getNamespace(), record.isError()),
                    record);
            records.put(record, copy);
            for (String alias : record.getAliases()) {
                // Without a dot, an alias would be given the record's own namespace.
                copy.addAlias(alias.contains(".") ? alias : "." + alias);
            }
            copy.setFields(record.getFields().stream().map(this::copyField).toList());
        }
        return copy;
    }

    private Schema.Field copyField(Schema.Field field) {
        Schema.Field copy = Accessor.createField(
                field.name().intern(),
                copy(field.schema()),
                field.doc(),
                Accessor.defaultValue(field),
                false,
                field.order());
        copy.addAllProps(field);
        field.aliases().forEach(copy::addAlias);
        return copy;
    }

    private static Schema withProperties(Schema copy, Schema original) {
        copy.addAllProps(original);
        return copy;
    }
}
