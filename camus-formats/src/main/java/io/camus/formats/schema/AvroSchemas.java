package io.camus.formats.schema;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.HashMap;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.apache.avro.NameValidator;
import org.apache.avro.Schema;
import org.apache.avro.generic.GenericData;
import org.apache.avro.generic.GenericDatumReader;
import org.jspecify.annotations.Nullable;

/** Small things that Avro's own classes lack. */
public final class AvroSchemas {
    /** The most digits of a decimal that Spark, Hive, Trino and DuckDB take. */
    public static final int READABLE_PRECISION = 38;

    private AvroSchemas() {}

    /** Parses as leniently as Avro reads a file's own header. */
    public static Schema parse(String schema) {
        return parse(schema, List.of());
    }

    /** The same for a schema that uses named types which it does not define. */
    static Schema parse(String schema, List<Schema> known) {
        return lenientParser().addTypes(known).parse(schema);
    }

    /** A parser that checks neither names nor defaults. */
    public static Schema.Parser lenientParser() {
        return new Schema.Parser(NameValidator.NO_VALIDATION).setValidateDefaults(false);
    }

    /** Parses a schema that a user has written, whose names and defaults no one has checked. */
    public static Schema parseStrictly(String schema) {
        return new Schema.Parser().parse(schema);
    }

    /** The SHA-256 of a schema's whole text. Avro's own fingerprint leaves out logical types and defaults. */
    public static String digest(Schema schema) {
        try {
            return HexFormat.of()
                    .formatHex(MessageDigest.getInstance("SHA-256")
                            .digest(schema.toString().getBytes(UTF_8)));
        } catch (NoSuchAlgorithmException e) {
            throw new IllegalStateException("Every Java has SHA-256", e);
        }
    }

    /** A union's branches; for any other type, the type itself. */
    public static List<Schema> branches(Schema type) {
        return type.isUnion() ? type.getTypes() : List.of(type);
    }

    /** The branch of a type that holds a value. */
    public static Schema branchOf(Schema type, @Nullable Object value) {
        return type.isUnion() ? type.getTypes().get(GenericData.get().resolveUnion(type, value)) : type;
    }

    /** Avro's data model without its fast reader, which would load the classes that a schema names in java-class. */
    public static GenericData plainData() {
        return new GenericData().setFastReaderEnabled(false);
    }

    /** A reader of a schema's datums: the fast one, unless the schema names classes. */
    public static <T> GenericDatumReader<T> reader(Schema schema) {
        return new GenericDatumReader<>(
                schema,
                schema,
                new GenericData().setFastReaderEnabled(!schema.toString().contains("\"java-")));
    }

    /** The field that has a name, or has it as an alias. */
    public static Optional<Schema.Field> field(Schema record, String name) {
        return Optional.ofNullable(record.getField(name))
                .or(() -> record.getFields().stream()
                        .filter(field -> field.aliases().contains(name))
                        .findFirst());
    }

    /** The records, enums and fixed types in a schema, by their full names. */
    static Map<String, Schema> namedTypes(Schema schema) {
        Map<String, Schema> named = new HashMap<>();
        collect(schema, named);
        return named;
    }

    private static void collect(Schema schema, Map<String, Schema> named) {
        if (isNamed(schema) && named.put(schema.getFullName(), schema) != null) {
            return;
        }
        parts(schema).forEach(part -> collect(part, named));
    }

    /** The types that a type is made of. */
    static List<Schema> parts(Schema type) {
        return switch (type.getType()) {
            case RECORD -> type.getFields().stream().map(Schema.Field::schema).toList();
            case UNION -> type.getTypes();
            case ARRAY -> List.of(type.getElementType());
            case MAP -> List.of(type.getValueType());
            default -> List.of();
        };
    }

    static boolean isNamed(Schema type) {
        return type.getType() == Schema.Type.RECORD
                || type.getType() == Schema.Type.ENUM
                || type.getType() == Schema.Type.FIXED;
    }
}
