package io.camus.formats.schema;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.TextNode;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;
import org.apache.avro.Schema;
import org.apache.avro.generic.GenericData;
import org.apache.avro.io.EncoderFactory;
import org.apache.avro.io.parsing.ResolvingGrammarGenerator;
import org.apache.avro.util.internal.Accessor;

/**
 * The values that a field holds when no one set it. Merging and hashing change a field's default, so the earlier ones are
 * kept in a property: without them, unset values would pass for real ones.
 */
public final class FieldDefaults {
    private static final String FORMER = "camus.former.defaults";
    private static final ObjectMapper JSON = new ObjectMapper();

    private FieldDefaults() {}

    /** Every such value but null, as a reader of the field gives it. */
    public static List<Object> values(Schema.Field field) {
        List<Object> values = new ArrayList<>();
        for (JsonNode json : all(field)) {
            for (Schema branch : AvroSchemas.branches(field.schema())) {
                valueOf(json, branch).ifPresent(values::add);
            }
        }
        AvroSchemas.branches(field.schema()).stream()
                .filter(branch -> branch.getType() == Schema.Type.ENUM && branch.getEnumDefault() != null)
                .forEach(branch -> values.add(new GenericData.EnumSymbol(branch, branch.getEnumDefault())));
        return values;
    }

    private static Optional<Object> valueOf(JsonNode json, Schema type) {
        try {
            return Optional.ofNullable(AvroSchemas.plainData()
                    .getDefaultValue(
                            Accessor.createField("field", type, null, json, true, Schema.Field.Order.ASCENDING)));
        } catch (RuntimeException e) {
            return Optional.empty();
        }
    }

    /** The field's default in Avro's binary encoding; nothing if it has none, or one that does not fit its type. */
    static Optional<byte[]> encoded(Schema.Field field) {
        if (!field.hasDefaultValue() || !field.schema().isValidDefault(Accessor.defaultValue(field))) {
            return Optional.empty();
        }
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try {
            ResolvingGrammarGenerator.encode(
                    EncoderFactory.get().directBinaryEncoder(bytes, null),
                    field.schema(),
                    Accessor.defaultValue(field));
            return Optional.of(bytes.toByteArray());
        } catch (IOException | RuntimeException e) {
            return Optional.empty();
        }
    }

    /** Notes on a new field the defaults of the fields that it stands for. */
    static void inherit(Schema.Field field, List<Schema.Field> versions) {
        note(field, versions.stream().flatMap(version -> all(version).stream()).toList());
    }

    /** Notes on a new field of text what its unset values have become. */
    public static void noteTexts(Schema.Field field, List<String> texts) {
        if (!field.propsContainsKey(FORMER)) {
            note(field, texts.stream().<JsonNode>map(TextNode::valueOf).toList());
        }
    }

    private static void note(Schema.Field field, List<JsonNode> defaults) {
        List<JsonNode> former = defaults.stream()
                .distinct()
                .filter(json -> !json.equals(Accessor.defaultValue(field)))
                .toList();
        if (!former.isEmpty()) {
            field.addProp(FORMER, JSON.createArrayNode().addAll(former).toString());
        }
    }

    /** A field's other properties, which a new version of it can take over as they are. */
    public static Map<String, Object> otherProperties(Schema.Field field) {
        Map<String, Object> properties = new LinkedHashMap<>(field.getObjectProps());
        properties.remove(FORMER);
        return properties;
    }

    private static List<JsonNode> all(Schema.Field field) {
        JsonNode former;
        try {
            former = JSON.readTree(Objects.requireNonNullElse(field.getProp(FORMER), "[]"));
        } catch (JsonProcessingException e) {
            throw new IllegalArgumentException(FORMER + " of field " + field.name() + " is not JSON", e);
        }
        return Stream.concat(Stream.ofNullable(Accessor.defaultValue(field)), former.valueStream())
                .filter(json -> !json.isNull())
                .toList();
    }
}
