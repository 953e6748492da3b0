package io.camus.etl.avro;

import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import org.apache.avro.Schema;
import org.apache.avro.SchemaCompatibility;

/** Decides whether records of one schema can be converted to another with nothing lost. */
final class Lossless {
    private final Set<List<String>> begun = new HashSet<>();

    private Lossless() {}

    static boolean converts(Schema writer, Schema reader) {
        return SchemaCompatibility.checkReaderWriterCompatibility(reader, writer)
                                .getType()
                        == SchemaCompatibility.SchemaCompatibilityType.COMPATIBLE
                && new Lossless().keeps(writer, reader);
    }

    private boolean keeps(Schema writer, Schema reader) {
        if (writer.isUnion()) {
            return writer.getTypes().stream().allMatch(branch -> keeps(branch, reader));
        }
        if (reader.isUnion()) {
            // Only the branch of the same name is sure to be the one that Avro picks.
            Integer branch = reader.getIndexNamed(writer.getFullName());
            return branch != null && keeps(writer, reader.getTypes().get(branch));
        }
        if (!Objects.equals(writer.getLogicalType(), reader.getLogicalType())
                || !Objects.equals(writer.getProp(JsonText.MARK), reader.getProp(JsonText.MARK))) {
            return false;
        }
        Schema.Type type = reader.getType();
        return switch (writer.getType()) {
            case RECORD -> type == Schema.Type.RECORD && keepsFields(writer, reader);
            case ARRAY -> type == Schema.Type.ARRAY && keeps(writer.getElementType(), reader.getElementType());
            case MAP -> type == Schema.Type.MAP && keeps(writer.getValueType(), reader.getValueType());
            case ENUM -> type == Schema.Type.ENUM && reader.getEnumSymbols().containsAll(writer.getEnumSymbols());
            case INT -> type == Schema.Type.INT || type == Schema.Type.LONG || type == Schema.Type.DOUBLE;
            case FLOAT -> type == Schema.Type.FLOAT || type == Schema.Type.DOUBLE;
            default -> type == writer.getType();
        };
    }

    private boolean keepsFields(Schema writer, Schema reader) {
        return !begun.add(List.of(writer.getFullName(), reader.getFullName()))
                || writer.getFields().stream()
                        .allMatch(field -> field(reader, field.name())
                                .filter(kept -> keeps(field.schema(), kept.schema()))
                                .isPresent());
    }

    /** The field that has a name, or has it as an alias. */
    static Optional<Schema.Field> field(Schema record, String name) {
        return Optional.ofNullable(record.getField(name))
                .or(() -> record.getFields().stream()
                        .filter(field -> field.aliases().contains(name))
                        .findFirst());
    }
}
