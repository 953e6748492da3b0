package io.camus.formats.json;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.NullNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.linkedin.camus.coders.MessageDecoderException;
import io.camus.formats.schema.RegisteredSchema;
import io.camus.formats.schema.SchemaProperties;
import io.camus.formats.schema.ValueWrapperSchema;
import io.camus.formats.text.Utf8Bytes;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.util.HashSet;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.apache.avro.Schema;
import org.apache.avro.generic.GenericData;
import org.apache.avro.generic.GenericDatumWriter;
import org.apache.avro.io.Encoder;
import org.apache.avro.io.EncoderFactory;

/** Turns ordinary JSON into Avro datums, or refuses it if part of it would be lost. No failure quotes it. Not thread-safe. */
public final class JsonToAvro {
    /** Unions inside unions could otherwise be tried without end. */
    private static final int STEPS_PER_BYTE = 1_000;

    private final PayloadTreeReader json = new PayloadTreeReader();
    private final GenericData data = new GenericData();
    private final Datum datum = new Datum();
    private final Encoder out = EncoderFactory.get().directBinaryEncoder(datum, null);
    private final GenericDatumWriter<Object> values = new GenericDatumWriter<>(Schema.create(Schema.Type.NULL), data);
    private final Schema type;
    private final Schema record;
    private final boolean isJsonSchema;
    private long stepsLeft;

    /** Bytes that can be taken back, when a union's branch turns out not to fit. */
    private static final class Datum extends ByteArrayOutputStream {
        void truncate(int size) {
            count = size;
        }
    }

    private static final class Misfit extends Exception {
        private static final long serialVersionUID = 1L;

        private String path = "";

        /** The value is valid by its JSON Schema, and only too large or too fine for its column. */
        private boolean isOutOfRange;

        Misfit(String reason) {
            super(reason, null, false, false);
        }

        Misfit within(String field) {
            path = path.isEmpty() ? field : field + "." + path;
            return this;
        }

        String describe() {
            return (path.isEmpty() ? "the record " : "field '" + path + "' ") + getMessage();
        }
    }

    public JsonToAvro(Schema type) {
        this(type, false);
    }

    private JsonToAvro(Schema type, boolean isJsonSchema) {
        this.isJsonSchema = isJsonSchema;
        this.type = type;
        this.record = ValueWrapperSchema.around(type);
    }

    /** By an Avro schema or a JSON Schema. */
    public static JsonToAvro of(RegisteredSchema schema) {
        return new JsonToAvro(
                switch (schema.type()) {
                    case "JSON" -> JsonSchemaConverter.toAvro(schema);
                    case "PROTOBUF" -> throw schema.unusable("a schema for JSON", "it is Protobuf");
                    default -> schema.parseAvro();
                },
                schema.type().equals("JSON"));
    }

    /** The record schema of the datums. */
    public Schema schema() {
        return record;
    }

    /** The JSON runs from {@code start} to the end of the payload. */
    public byte[] toDatum(byte[] payload, int start) {
        if (!Utf8Bytes.isValid(payload, start, payload.length)) {
            throw new MessageDecoderException("not JSON: the payload is not UTF-8");
        }
        datum.reset();
        stepsLeft = (long) STEPS_PER_BYTE * (payload.length + 1);
        try {

            JsonNode value = json.read(payload, start);
            if (value == null) {
                throw new MessageDecoderException("not JSON: the payload is empty");
            }
            write(value, type);
            return datum.toByteArray();
        } catch (IOException | NumberFormatException e) {
            throw new MessageDecoderException("not JSON: a syntax error, a repeated field, or beyond the limits");
        } catch (Misfit e) {
            throw new MessageDecoderException(
                    "the JSON does not fit schema " + record.getFullName() + ": " + e.describe());
        }
    }

    private void write(JsonNode value, Schema schema) throws Misfit, IOException {
        if (stepsLeft-- < 0) {
            throw new MessageDecoderException("the JSON can be matched to the schema's unions in too many ways");
        }
        Schema.Type kind = schema.getType();
        if (kind == Schema.Type.UNION) {
            writeUnion(value, schema);
        } else if (kind == Schema.Type.RECORD && value.isObject()) {
            writeRecord(value, schema);
        } else if (kind == Schema.Type.MAP && value.isObject()) {
            out.writeMapStart();
            out.setItemCount(value.size());
            for (Map.Entry<String, JsonNode> entry : value.properties()) {
                writeText(entry.getKey());
                write(entry.getValue(), schema.getValueType());
            }
            out.writeMapEnd();
        } else if (kind == Schema.Type.ARRAY && value.isArray()) {
            out.writeArrayStart();
            out.setItemCount(value.size());
            for (JsonNode item : value) {
                write(item, schema.getElementType());
            }
            out.writeArrayEnd();
        } else if (kind == Schema.Type.STRING && schema.getProp(SchemaProperties.JSON_TEXT) != null) {
            writeText(value.toString());
        } else if (kind != Schema.Type.NULL || !value.isNull()) {
            Object scalar = JsonScalarConverter.convert(value, schema);
            writeValue(scalar == null ? lastResort(value, schema) : scalar, schema);
        }
    }

    /** An Avro schema may offer a better type than a double for a whole number. A JSON Schema's number has no other. */
    private Object lastResort(JsonNode value, Schema schema) throws Misfit {
        if (isJsonSchema && schema.getType() == Schema.Type.DOUBLE && JsonScalarConverter.isShortestDouble(value)) {
            return value.doubleValue();
        }
        String name = schema.getLogicalType() == null
                ? schema.getName()
                : schema.getLogicalType().getName();
        Misfit misfit = new Misfit("holds a value that the type " + name + " can't hold");
        misfit.isOutOfRange = JsonScalarConverter.isOutOfRange(value, schema);
        throw misfit;
    }

    private void writeText(String text) throws Misfit, IOException {
        if (!JsonScalarConverter.isWhole(text)) {
            throw new Misfit("holds half a surrogate pair");
        }
        out.writeString(text);
    }

    private void writeValue(Object value, Schema schema) throws IOException {
        values.setSchema(schema);
        values.write(value, out);
    }

    /** Takes the first branch that holds the whole value. */
    private void writeUnion(JsonNode value, Schema union) throws Misfit, IOException {
        int size = datum.size();
        Misfit misfit = null;
        for (int index = 0; index < union.getTypes().size(); index++) {
            Schema branch = union.getTypes().get(index);
            boolean coarser = branch.getType() == Schema.Type.FLOAT && union.getIndexNamed("double") != null;
            if (!coarser && (branch.getType() == Schema.Type.NULL) == value.isNull()) {
                try {
                    out.writeIndex(index);
                    write(value, branch);
                    return;
                } catch (Misfit e) {
                    datum.truncate(size);
                    misfit = e;
                }
            }
        }
        throw misfit == null ? new Misfit("holds a value that its union has no branch for") : misfit;
    }

    private void writeRecord(JsonNode object, Schema schema) throws Misfit, IOException {
        Set<String> taken = new HashSet<>();
        for (Schema.Field field : schema.getFields()) {
            int size = datum.size();
            try {
                writeField(object, field, taken);
            } catch (Misfit e) {
                if (!keeps(schema, e) || !field.schema().isNullable()) {
                    throw e.within(nameIn(object, field));
                }
                datum.truncate(size);
                taken.remove(nameIn(object, field));
                write(NullNode.getInstance(), field.schema());
            }
        }
        if (taken.size() < object.size()) {
            throw new Misfit("has a field that the schema lacks");
        }
    }

    private static boolean keeps(Schema record, Misfit misfit) {
        Schema.Field others = SchemaProperties.othersOf(record);
        return others != null
                && (misfit.isOutOfRange
                        || SchemaProperties.AND_MISFITS.equals(others.getProp(SchemaProperties.JSON_OTHERS)));
    }

    private void writeField(JsonNode object, Schema.Field field, Set<String> taken) throws Misfit, IOException {
        String name = nameIn(object, field);
        if (field.getProp(SchemaProperties.JSON_OTHERS) != null) {
            ObjectNode others = JsonNodeFactory.instance.objectNode().setAll((ObjectNode) object);
            write(others.remove(taken), field.schema());
            object.fieldNames().forEachRemaining(taken::add);
        } else if (object.has(name)) {
            taken.add(name);
            write(object.get(name), field.schema());
        } else if (field.hasDefaultValue()) {
            writeValue(data.getDefaultValue(field), field.schema());
        } else if (field.schema().isNullable()) {
            write(NullNode.getInstance(), field.schema());
        } else {
            throw new Misfit("is missing, and has no default");
        }
    }

    private static String nameIn(JsonNode object, Schema.Field field) {
        String name = Objects.requireNonNullElse(field.getProp(SchemaProperties.JSON_NAME), field.name());
        return object.has(name)
                ? name
                : field.aliases().stream().filter(object::has).findFirst().orElse(name);
    }
}
