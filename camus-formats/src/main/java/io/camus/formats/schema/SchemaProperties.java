package io.camus.formats.schema;

import java.util.List;
import org.apache.avro.Schema;
import org.jspecify.annotations.Nullable;

/** The properties by which Camus says, in a schema that it made, where a type or a field came from. */
public final class SchemaProperties {
    /** On a string: it holds a JSON value of any kind, as text. */
    public static final String JSON_TEXT = "camus.json.text";
    /** On a field: its name in JSON, where Avro does not allow that one. */
    public static final String JSON_NAME = "camus.json.name";
    /** On a field: it holds the properties which a JSON Schema allows but does not list. */
    public static final String JSON_OTHERS = "camus.json.others";
    /** As the value of {@link #JSON_OTHERS}: the field also holds the values that do not fit their own fields. */
    public static final String AND_MISFITS = "misfits";

    /** On a field: it holds the digits below a microsecond of the timestamp field that this names. */
    public static final String NANOS_OF = "camus.nanos.of";

    /** On a string: it holds the name of a Protobuf enum's value, and so no time. */
    public static final String ENUM_NAME = "camus.enum.name";

    /** That of the records which stand for the objects of a JSON Schema. */
    public static final String JSON_NAMESPACE = "io.camus.json";

    private SchemaProperties() {}

    /** The type of a string that holds a JSON value. */
    public static Schema jsonText() {
        Schema text = Schema.create(Schema.Type.STRING);
        text.addProp(JSON_TEXT, "true");
        return text;
    }

    /** Whether a type is a string, optional or not, that a decoder filled with a JSON value. */
    public static boolean holdsJson(Schema type) {
        return type.isUnion()
                ? type.getTypes().stream().anyMatch(SchemaProperties::holdsJson)
                        && type.getTypes().stream().allMatch(branch -> branch.isNullable() || holdsJson(branch))
                : type.getProp(JSON_TEXT) != null;
    }

    /** The field of a record that holds its unlisted properties, if it ends with one. */
    public static Schema.@Nullable Field othersOf(Schema record) {
        List<Schema.Field> fields = record.getFields();
        Schema.Field last = fields.isEmpty() ? null : fields.get(fields.size() - 1);
        return last == null || last.getProp(JSON_OTHERS) == null ? null : last;
    }

    /** Whether a decoder made the field up, to hold unlisted properties or a whole value, so that a path may leave it out. */
    public static boolean isUnnamed(Schema record, Schema.Field field) {
        return field.getProp(JSON_OTHERS) != null || (field.pos() == 0 && ValueWrapperSchema.is(record));
    }
}
