package io.camus.formats.protobuf;

import com.google.protobuf.Descriptors.Descriptor;
import com.google.protobuf.Descriptors.FieldDescriptor;
import java.util.Comparator;
import java.util.List;

/** What a single value of a field becomes in Avro. */
enum ProtoValueKind {
    BOOLEAN,
    INT,
    UNSIGNED_INT,
    LONG,
    UNSIGNED_LONG,
    FLOAT,
    DOUBLE,
    STRING,
    BYTES,
    ENUM,
    TIMESTAMP,
    /** Confluent's decimal, in a field that states its scale. */
    DECIMAL,
    WRAPPER,
    JSON,
    RECORD;

    static ProtoValueKind of(FieldDescriptor field) {
        return switch (field.getType()) {
            case BOOL -> BOOLEAN;
            case INT32, SINT32, SFIXED32 -> INT;
            case UINT32, FIXED32 -> UNSIGNED_INT;
            case INT64, SINT64, SFIXED64 -> LONG;
            case UINT64, FIXED64 -> UNSIGNED_LONG;
            case FLOAT -> FLOAT;
            case DOUBLE -> DOUBLE;
            case STRING -> STRING;
            case BYTES -> BYTES;
            case ENUM -> ENUM;
            case MESSAGE, GROUP ->
                switch (field.getMessageType().getFile().getName()) {
                    case "google/protobuf/timestamp.proto" -> TIMESTAMP;
                    case "google/protobuf/wrappers.proto" -> WRAPPER;
                    case "google/protobuf/struct.proto" -> JSON;
                    case "confluent/type/decimal.proto" ->
                        ConnectParameters.findNumber(field, "scale").isPresent() ? DECIMAL : RECORD;
                    default -> RECORD;
                };
        };
    }

    /** Whether a field holds a timestamp, or a list or a map of them. */
    static boolean holdsTimestamps(FieldDescriptor field) {
        return of(valueField(field)) == TIMESTAMP;
    }

    /** The field that gives the type of a field's values: for a map, the second of its entries; otherwise itself. */
    static FieldDescriptor valueField(FieldDescriptor field) {
        return field.isMapField() ? field.getMessageType().findFieldByNumber(2) : field;
    }

    /** A message's fields in the order of its Avro record. */
    static List<FieldDescriptor> fields(Descriptor type) {
        return type.getFields().stream()
                .sorted(Comparator.comparingInt(FieldDescriptor::getNumber))
                .toList();
    }
}
