package io.camus.formats.protobuf;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.google.protobuf.ByteString;
import com.google.protobuf.CodedInputStream;
import com.google.protobuf.Descriptors.Descriptor;
import com.google.protobuf.Descriptors.EnumValueDescriptor;
import com.google.protobuf.Descriptors.FieldDescriptor;
import com.google.protobuf.DynamicMessage;
import com.google.protobuf.Message;
import com.linkedin.camus.coders.MessageDecoderException;
import io.camus.formats.schema.ConnectTypes;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.apache.avro.io.Encoder;
import org.apache.avro.io.EncoderFactory;

/** Rewrites a Protobuf message as an Avro datum of the schema that {@link ProtoSchemaConverter} gives its type. */
public final class ProtoToAvro {
    /** Arithmetic on a number with a scale of billions would not end. */
    private static final int FARTHEST_SCALE = 2_000;

    private final Encoder out;

    private ProtoToAvro(Encoder out) {
        this.out = out;
    }

    /** The message runs from {@code start} to the end of the payload. No failure quotes it. */
    public static byte[] toDatum(Descriptor type, byte[] payload, int start) {
        ByteArrayOutputStream datum = new ByteArrayOutputStream(payload.length);
        try {
            CodedInputStream in = CodedInputStream.newInstance(payload, start, payload.length - start);
            Message message = DynamicMessage.parseFrom(type, in);
            in.checkLastTagWas(0);
            new ProtoToAvro(EncoderFactory.get().directBinaryEncoder(datum, null)).writeRecord(message);
        } catch (IOException e) {
            throw new MessageDecoderException(
                    "bad Protobuf record: it is not a " + type.getFullName() + ", or is nested too deeply");
        } catch (ArithmeticException e) {
            throw new MessageDecoderException("bad Protobuf record: a timestamp is out of range");
        }
        return datum.toByteArray();
    }

    private interface Writing {
        void write(FieldDescriptor field, Object value) throws IOException;
    }

    private void writeRecord(Message message) throws IOException {
        List<FieldDescriptor> fields = ProtoValueKind.fields(whole(message).getDescriptorForType());
        for (FieldDescriptor field : fields) {
            if (!field.hasPresence()) {
                writeAll(field, message.getField(field), this::write);
            } else if (message.hasField(field)) {
                out.writeIndex(1);
                write(field, message.getField(field));
            } else {
                out.writeIndex(0);
            }
        }
        for (FieldDescriptor field : fields) {
            if (ProtoValueKind.holdsTimestamps(field)) {
                writeAll(
                        field,
                        message.getField(field),
                        (unused, timestamp) -> out.writeInt((Integer) get(timestamp, 2) % 1_000));
            }
        }
    }

    /** Writes a field's one value, its list or its map. */
    private void writeAll(FieldDescriptor field, Object value, Writing each) throws IOException {
        if (field.isMapField()) {
            Map<String, Object> entries = entries(value);
            out.writeMapStart();
            out.setItemCount(entries.size());
            for (Map.Entry<String, Object> entry : entries.entrySet()) {
                out.writeString(entry.getKey());
                each.write(field.getMessageType().findFieldByNumber(2), entry.getValue());
            }
            out.writeMapEnd();
        } else if (value instanceof List<?> items) {
            out.writeArrayStart();
            out.setItemCount(items.size());
            for (Object item : items) {
                each.write(field, item);
            }
            out.writeArrayEnd();
        } else {
            each.write(field, value);
        }
    }

    private void write(FieldDescriptor field, Object value) throws IOException {
        switch (ProtoValueKind.of(field)) {
            case BOOLEAN -> out.writeBoolean((Boolean) value);
            case INT -> out.writeInt((Integer) value);
            case UNSIGNED_INT -> out.writeLong(Integer.toUnsignedLong((Integer) value));
            case LONG -> out.writeLong((Long) value);
            case UNSIGNED_LONG -> out.writeBytes(new BigInteger(Long.toUnsignedString((Long) value)).toByteArray());
            case FLOAT -> out.writeFloat((Float) value);
            case DOUBLE -> out.writeDouble((Double) value);
            case STRING -> out.writeString((String) value);
            case BYTES -> out.writeBytes(((ByteString) value).toByteArray());
            case ENUM -> {
                EnumValueDescriptor choice = (EnumValueDescriptor) value;
                boolean known = choice.getType().findValueByNumber(choice.getNumber()) != null;
                out.writeString(known ? choice.getName() : Integer.toString(choice.getNumber()));
            }
            case TIMESTAMP ->
                out.writeLong(Math.addExact(
                        Math.multiplyExact((Long) get(value, 1), 1_000_000L), (Integer) get(value, 2) / 1_000));
            case DECIMAL -> out.writeBytes(rescaled(field, value).toByteArray());
            case WRAPPER -> write(field.getMessageType().findFieldByNumber(1), get(value, 1));
            case JSON -> out.writeString(json(value).toString());
            case RECORD -> writeRecord((Message) value);
        }
    }

    /** Each value has a scale of its own, and its column one for all. */
    private static BigInteger rescaled(FieldDescriptor field, Object decimal) {
        ByteString bytes = (ByteString) get(decimal, 1);
        int own = (Integer) get(decimal, 3);
        int scale = ConnectParameters.findNumber(field, "scale").orElseThrow();
        try {
            if (Math.abs((long) own - scale) <= FARTHEST_SCALE) {
                BigDecimal number = new BigDecimal(
                                bytes.isEmpty() ? BigInteger.ZERO : new BigInteger(bytes.toByteArray()), own)
                        .setScale(Math.max(0, scale));
                if (number.precision()
                        <= ConnectTypes.precisionOf(scale, ConnectParameters.findNumber(field, "precision"))) {
                    return number.unscaledValue();
                }
            }
        } catch (ArithmeticException e) {
            // It has digits that the column has no place for.
        }
        throw new MessageDecoderException(
                "the decimal in field '" + field.getName() + "' does not fit that field's scale of " + scale);
    }

    /** A Struct, a ListValue, a Value, or what a Value holds. */
    private static JsonNode json(Object value) {
        JsonNodeFactory nodes = JsonNodeFactory.instance;
        if (value instanceof EnumValueDescriptor) {
            return nodes.nullNode();
        }
        if (!(value instanceof Message message)) {
            return nodes.pojoNode(value);
        }
        return switch (whole(message).getDescriptorForType().getName()) {
            case "Struct" -> {
                ObjectNode object = nodes.objectNode();
                entries(get(message, 1)).forEach((key, item) -> object.set(key, json(item)));
                yield object;
            }
            case "ListValue" ->
                nodes.arrayNode()
                        .addAll(((List<?>) get(message, 1))
                                .stream().map(ProtoToAvro::json).toList());
            default ->
                message.getAllFields().values().stream()
                        .map(ProtoToAvro::json)
                        .findFirst()
                        .orElse(nodes.nullNode());
        };
    }

    /** Of a repeated key the last counts, as in Protobuf. */
    private static Map<String, Object> entries(Object map) {
        Map<String, Object> entries = new LinkedHashMap<>();
        for (Object entry : (List<?>) map) {
            Object key = get(entry, 1);
            String text = switch (ProtoValueKind.of(
                    ((Message) entry).getDescriptorForType().findFieldByNumber(1))) {
                case UNSIGNED_INT -> Integer.toUnsignedString((Integer) key);
                case UNSIGNED_LONG -> Long.toUnsignedString((Long) key);
                default -> key.toString();
            };
            entries.put(text, get(entry, 2));
        }
        return entries;
    }

    private static Object get(Object value, int number) {
        Message message = whole((Message) value);
        return message.getField(message.getDescriptorForType().findFieldByNumber(number));
    }

    private static Message whole(Message message) {
        if (message.getUnknownFields().getSerializedSize() > 0) {
            throw new MessageDecoderException("the record has fields "
                    + message.getUnknownFields().asMap().keySet().stream()
                            .limit(10)
                            .toList() + ", which message "
                    + message.getDescriptorForType().getFullName() + " lacks or gives another type");
        }
        return message;
    }
}
