package io.camus.etl.avro;

import io.camus.etl.avro.Shape.Kind;
import io.camus.formats.field.FieldPath;
import io.camus.formats.schema.SchemaMarks;
import java.util.Arrays;
import java.util.IdentityHashMap;
import java.util.List;
import org.apache.avro.Schema;
import org.jspecify.annotations.Nullable;

/** Compiles a schema to shapes. Only the records that lie on a wanted path are compiled more than once. */
final class ShapeCompiler {
    private final IdentityHashMap<Schema, Shape> records = new IdentityHashMap<>();

    private boolean leadsIntoValues;

    /** Whether a wanted path has led into a map or into JSON text, whose fields no schema tells. */
    boolean leadsIntoValues() {
        return leadsIntoValues;
    }

    Shape shapeOf(Schema schema, @Nullable FieldPath path) {
        leadsIntoValues |= path != null
                && !path.children().isEmpty()
                && (schema.getType() == Schema.Type.MAP || SchemaMarks.holdsJson(schema));
        Shape shape = switch (schema.getType()) {
            case NULL -> new Shape(schema, Kind.NULL, 1);
            case BOOLEAN -> new Shape(schema, Kind.BOOLEAN, 0);
            case INT -> new Shape(schema, Kind.INT, 0);
            case LONG -> new Shape(schema, Kind.LONG, 0);
            case FLOAT -> sized(schema, Float.BYTES);
            case DOUBLE -> sized(schema, Double.BYTES);
            case FIXED -> sized(schema, schema.getFixedSize());
            case BYTES -> new Shape(schema, Kind.BYTES, 0);
            case STRING -> new Shape(schema, Kind.STRING, 0);
            case ENUM -> new Shape(schema, Kind.ENUM, schema.getEnumSymbols().size());
            case ARRAY -> new Shape(schema, Kind.ARRAY, 0, shapeOf(schema.getElementType(), null));
            case MAP -> new Shape(schema, Kind.MAP, 0, shapeOf(schema.getValueType(), null));
            case UNION -> union(schema, path);
            case RECORD -> record(schema, path);
        };
        if (path == null || !path.isEnd() || shape.kind == Kind.NULL || shape.kind == Kind.UNION) {
            return shape;
        }
        return new Shape(schema, Kind.NOTED, path.rank(), shape);
    }

    private static Shape sized(Schema schema, int bytes) {
        return bytes == 0 ? new Shape(schema, Kind.EMPTY, 1) : new Shape(schema, Kind.SIZED, bytes);
    }

    private Shape union(Schema schema, @Nullable FieldPath path) {
        Shape[] branches =
                schema.getTypes().stream().map(type -> shapeOf(type, path)).toArray(Shape[]::new);
        return new Shape(schema, Kind.UNION, 0, branches);
    }

    private Shape record(Schema schema, @Nullable FieldPath path) {
        Shape shape = new Shape(schema, Kind.RECORD, 0);
        Shape known = path == null ? records.putIfAbsent(schema, shape) : null;
        if (known != null) {
            return known;
        }
        List<Schema.Field> fields = schema.getFields();
        shape.parts = new Shape[fields.size()];
        for (Schema.Field field : fields) {
            shape.parts[field.pos()] = shapeOf(field.schema(), path == null ? null : path.child(schema, field));
        }
        if (Arrays.stream(shape.parts).allMatch(Shape::takesNoBytes)) {
            long values =
                    1 + Arrays.stream(shape.parts).mapToLong(part -> part.size).sum();
            shape.kind = Kind.EMPTY;
            shape.size = (int) Math.min(values, Integer.MAX_VALUE);
        }
        return shape;
    }
}
