package io.camus.formats.protobuf;

import com.google.protobuf.Descriptors.Descriptor;
import com.google.protobuf.Descriptors.FieldDescriptor;
import io.camus.formats.schema.ConnectTypes;
import io.camus.formats.schema.SchemaProperties;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.avro.LogicalTypes;
import org.apache.avro.Schema;

/** The Avro schemas of the datums that {@link ProtoToAvro} writes. A field's default is what it holds when unset. */
public final class ProtoSchemaConverter {
    private static final int UNSIGNED_LONG_DIGITS = 20;

    /** For a message that has no namespace, and needs one. */
    private static final String NAMESPACE = "io.camus.proto";

    /** The last names of the paths that are tried for a time without being listed. */
    private static final Set<String> USUAL_TIME_FIELDS = Set.of("timestamp", "time", "ts_ms");

    private final Map<Descriptor, Schema> records = new HashMap<>();
    private final Set<Descriptor> needingNamespace;

    private ProtoSchemaConverter(Set<Descriptor> needingNamespace) {
        this.needingNamespace = needingNamespace;
    }

    /** Gives the schemas of the messages of one file, which share their types where they can. */
    public static Function<Descriptor, Schema> forOneFile() {
        Map<Set<Descriptor>, ProtoSchemaConverter> converters = new HashMap<>();
        return type -> converters
                .computeIfAbsent(UnreachableMessages.in(type), ProtoSchemaConverter::new)
                .record(type);
    }

    private Schema record(Descriptor type) {
        Schema record = records.get(type);
        if (record == null) {
            record = Schema.createRecord(
                    type.getFullName(), null, needingNamespace.contains(type) ? NAMESPACE : null, false);
            records.put(type, record);
            Set<String> names = type.getFields().stream()
                    .map(FieldDescriptor::getName)
                    .collect(Collectors.toCollection(HashSet::new));
            record.setFields(Stream.concat(
                            ProtoValueKind.fields(type).stream().map(this::field),
                            ProtoValueKind.fields(type).stream()
                                    .filter(ProtoValueKind::holdsTimestamps)
                                    .map(field -> nanosOf(field, names)))
                    .toList());
        }
        return record;
    }

    /** A long can't count the nanoseconds of a timestamp's years, so its last three digits get a field of their own. */
    private static Schema.Field nanosOf(FieldDescriptor timestamp, Set<String> taken) {
        String name = timestamp.getName() + "_nanos";
        while (!taken.add(name)) {
            name += "_";
        }
        Schema digits = Schema.create(Schema.Type.INT);
        Schema.Field field = timestamp.isMapField()
                ? new Schema.Field(name, Schema.createMap(digits), null, Map.of())
                : timestamp.isRepeated()
                        ? new Schema.Field(name, Schema.createArray(digits), null, List.of())
                        : new Schema.Field(name, digits, null, 0);
        field.addProp(SchemaProperties.NANOS_OF, timestamp.getName());
        return field;
    }

    private Schema.Field field(FieldDescriptor field) {
        String name = field.getName();
        if (field.isMapField()) {
            return new Schema.Field(name, Schema.createMap(value(ProtoValueKind.valueField(field))), null, Map.of());
        }
        if (field.isRepeated()) {
            return new Schema.Field(name, Schema.createArray(value(field)), null, List.of());
        }
        if (field.hasPresence()) {
            return new Schema.Field(
                    name,
                    Schema.createUnion(Schema.create(Schema.Type.NULL), value(field)),
                    null,
                    Schema.Field.NULL_DEFAULT_VALUE);
        }
        Object unset = switch (ProtoValueKind.of(field)) {
            case ENUM -> field.getEnumType().getValues().get(0).getName();
            case BYTES -> "";
            case UNSIGNED_LONG -> "\0";
            default -> field.getDefaultValue();
        };
        return new Schema.Field(name, value(field), null, unset);
    }

    private Schema value(FieldDescriptor field) {
        return switch (ProtoValueKind.of(field)) {
            case BOOLEAN -> Schema.create(Schema.Type.BOOLEAN);
            case INT -> counted(field, Schema.Type.INT);
            case UNSIGNED_INT, LONG -> counted(field, Schema.Type.LONG);
            case DECIMAL ->
                ConnectTypes.decimal(
                        ConnectParameters.findNumber(field, "scale").orElseThrow(),
                        ConnectParameters.findNumber(field, "precision"));
            case UNSIGNED_LONG ->
                LogicalTypes.decimal(UNSIGNED_LONG_DIGITS).addToSchema(Schema.create(Schema.Type.BYTES));
            case FLOAT -> Schema.create(Schema.Type.FLOAT);
            case DOUBLE ->
                ConnectTypes.fractional(
                        ConnectParameters.find(field, ConnectTypes.NAME).orElse(""));
            case STRING -> Schema.create(Schema.Type.STRING);
            case ENUM -> enumName(field);
            case JSON -> SchemaProperties.jsonText();
            case BYTES -> Schema.create(Schema.Type.BYTES);
            case TIMESTAMP -> LogicalTypes.timestampMicros().addToSchema(Schema.create(Schema.Type.LONG));
            case WRAPPER -> value(field.getMessageType().findFieldByNumber(1));
            case RECORD -> record(field.getMessageType());
        };
    }

    /** Marked only where it could be taken for a time, since any mark makes a schema differ from that of stored files. */
    private static Schema enumName(FieldDescriptor field) {
        Schema text = Schema.create(Schema.Type.STRING);
        if (USUAL_TIME_FIELDS.contains(field.getName())) {
            text.addProp(SchemaProperties.ENUM_NAME, "true");
        }
        return text;
    }

    private static Schema counted(FieldDescriptor field, Schema.Type plain) {
        return ConnectParameters.find(field, ConnectTypes.NAME)
                .flatMap(ConnectTypes::counted)
                .filter(named -> named.getType() == plain)
                .orElseGet(() -> Schema.create(plain));
    }
}
