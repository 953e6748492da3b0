package io.camus.formats.avro;

import io.camus.formats.avro.DatumShape.Kind;
import io.camus.formats.field.FieldPath;
import io.camus.formats.schema.AvroSchemas;
import io.camus.formats.schema.SchemaProperties;
import io.camus.formats.time.TimeType;
import java.util.Arrays;
import java.util.IdentityHashMap;
import java.util.List;
import org.apache.avro.LogicalType;
import org.apache.avro.LogicalTypes;
import org.apache.avro.Schema;
import org.jspecify.annotations.Nullable;

/** Compiles a schema to shapes. Only the records that lie on a wanted path are compiled more than once. */
final class DatumShapeCompiler {
    private final IdentityHashMap<Schema, DatumShape> records = new IdentityHashMap<>();

    private final IdentityHashMap<Schema, DatumShape> fieldTypes = new IdentityHashMap<>();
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
            FieldPath step = path == null ? null : path.child(schema, field);
            shape.parts[field.pos()] = step == null
                    ? sharedShapeOf(field.schema())
                    : shapeOf(step.isEnd() ? withLogicalType(field) : field.schema(), step);
        }
        if (Arrays.stream(shape.parts).allMatch(DatumShape::takesNoBytes)) {
            long values =
                    1 + Arrays.stream(shape.parts).mapToLong(part -> part.size).sum();
            shape.kind = Kind.EMPTY;
            shape.size = (int) Math.min(values, Integer.MAX_VALUE);
        }
        return shape;
    }

    /** Fields that share a type share its shape. */
    private DatumShape sharedShapeOf(Schema type) {
        DatumShape shape = fieldTypes.get(type);
        if (shape == null) {
            shape = shapeOf(type, null);
            fieldTypes.put(type, shape);
        }
        return shape;
    }

    /** A field's type, with the logical type that its author has put on the field by mistake. */
    private static Schema withLogicalType(Schema.Field field) {
        String name = field.getProp(LogicalType.LOGICAL_TYPE_PROP);
        if (name == null) {
            return field.schema();
        }
        List<Schema> branches = AvroSchemas.branches(field.schema()).stream()
                .map(type -> withLogicalType(type, name))
                .toList();
        return field.schema().isUnion() ? Schema.createUnion(branches) : branches.get(0);
    }

    private static Schema withLogicalType(Schema type, String name) {
        if ((type.getType() != Schema.Type.INT && type.getType() != Schema.Type.LONG) || TimeType.of(type) != null) {
            return type;
        }
        Schema typed = Schema.create(type.getType());
        typed.addProp(LogicalType.LOGICAL_TYPE_PROP, name);
        LogicalType logical = LogicalTypes.fromSchemaIgnoreInvalid(typed);
        return logical == null ? type : logical.addToSchema(typed);
    }
}
