package io.camus.formats.avro;

import io.camus.formats.avro.DatumShape.Kind;
import io.camus.formats.field.FieldPath;
import io.camus.formats.schema.SchemaProperties;
import java.util.Arrays;
import java.util.IdentityHashMap;
import java.util.List;
import org.apache.avro.Schema;
import org.jspecify.annotations.Nullable;

/** Compiles a schema to shapes. Only the records that lie on a wanted path are compiled more than once. */
final class DatumShapeCompiler {
    private final IdentityHashMap<Schema, DatumShape> records = new IdentityHashMap<>();

    private boolean leadsIntoValues;
    private boolean leadsIntoJson;

    /** Whether a wanted path has led into a map or into JSON text, whose fields no schema tells. */
    boolean leadsIntoValues() {
        return leadsIntoValues;
    }

    /** Whether one of those holds JSON that its schema does not describe. */
    boolean leadsIntoJson() {
        return leadsIntoJson;
    }

    DatumShape shapeOf(Schema schema, @Nullable FieldPath path) {
        if (path != null && !path.children().isEmpty()) {
            boolean isMap = schema.getType() == Schema.Type.MAP;
            leadsIntoJson |= SchemaProperties.holdsJson(isMap ? schema.getValueType() : schema);
            leadsIntoValues |= isMap || leadsIntoJson;
        }
        DatumShape shape = switch (schema.getType()) {
            case NULL -> new DatumShape(schema, Kind.NULL, 1);
            case BOOLEAN -> new DatumShape(schema, Kind.BOOLEAN, 0);
            case INT -> new DatumShape(schema, Kind.INT, 0);
            case LONG -> new DatumShape(schema, Kind.LONG, 0);
            case FLOAT -> sized(schema, Float.BYTES);
            case DOUBLE -> sized(schema, Double.BYTES);
            case FIXED -> sized(schema, schema.getFixedSize());
            case BYTES -> new DatumShape(schema, Kind.BYTES, 0);
            case STRING -> new DatumShape(schema, Kind.STRING, 0);
            case ENUM ->
                new DatumShape(schema, Kind.ENUM, schema.getEnumSymbols().size());
            case ARRAY -> new DatumShape(schema, Kind.ARRAY, 0, shapeOf(schema.getElementType(), null));
            case MAP -> new DatumShape(schema, Kind.MAP, 0, shapeOf(schema.getValueType(), null));
            case UNION -> union(schema, path);
            case RECORD -> record(schema, path);
        };
        if (path == null || !path.isEnd() || shape.kind == Kind.NULL || shape.kind == Kind.UNION) {
            return shape;
        }
        return new DatumShape(schema, Kind.NOTED, path.rank(), shape);
    }

    private static DatumShape sized(Schema schema, int bytes) {
        return bytes == 0 ? new DatumShape(schema, Kind.EMPTY, 1) : new DatumShape(schema, Kind.SIZED, bytes);
    }

    private DatumShape union(Schema schema, @Nullable FieldPath path) {
        DatumShape[] branches =
                schema.getTypes().stream().map(type -> shapeOf(type, path)).toArray(DatumShape[]::new);
        return new DatumShape(schema, Kind.UNION, 0, branches);
    }

    private DatumShape record(Schema schema, @Nullable FieldPath path) {
        DatumShape shape = new DatumShape(schema, Kind.RECORD, 0);
        DatumShape known = path == null ? records.putIfAbsent(schema, shape) : null;
        if (known != null) {
            return known;
        }
        List<Schema.Field> fields = schema.getFields();
        shape.parts = new DatumShape[fields.size()];
        for (Schema.Field field : fields) {
            shape.parts[field.pos()] = shapeOf(field.schema(), path == null ? null : path.child(schema, field));
        }
        if (Arrays.stream(shape.parts).allMatch(DatumShape::takesNoBytes)) {
            long values =
                    1 + Arrays.stream(shape.parts).mapToLong(part -> part.size).sum();
            shape.kind = Kind.EMPTY;
            shape.size = (int) Math.min(values, Integer.MAX_VALUE);
        }
        return shape;
    }
}
