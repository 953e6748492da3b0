package io.camus.formats.json;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.JsonNode;
import io.camus.core.Causes;
import io.camus.formats.schema.ConnectTypes;
import io.camus.formats.schema.FieldDefaults;
import io.camus.formats.schema.RegisteredSchema;
import io.camus.formats.schema.SchemaCompactor;
import io.camus.formats.schema.SchemaProperties;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.apache.avro.Schema;

/** Derives an Avro schema from a JSON Schema. Whatever has no single Avro type is kept as JSON text. */
final class JsonSchemaConverter {
    private final IdentityHashMap<JsonNode, Schema> derived = new IdentityHashMap<>();
    private final Set<JsonNode> beingMerged = Collections.newSetFromMap(new IdentityHashMap<>());
    private final Set<String> recordNames = new HashSet<>();

    private JsonSchemaConverter() {}

    static Schema toAvro(RegisteredSchema schema) {
        try {
            return SchemaCompactor.compact(new JsonSchemaConverter().root(new JsonSchemaDocuments(schema).root()));
        } catch (JsonProcessingException | RuntimeException e) {
            throw schema.unusable("a JSON Schema", Causes.describe(e));
        }
    }

    /** A root that is composed of objects, as a topic with several kinds of event has, gives one record with the fields of them all. */
    private Schema root(JsonSchemaNode root) {
        List<JsonSchemaNode> objects = root.objects();
        if (objects.isEmpty() || !root.isComposed()) {
            return derive(root, "Record");
        }
        derived.put(root.node(), SchemaProperties.jsonText());
        objects.forEach(object -> derived.put(object.node(), SchemaProperties.jsonText()));
        return record(objects, "Record", root.hasUnlistedMember());
    }

    private Schema derive(JsonSchemaNode schema, String name) {
        // A schema that is met again inside itself finds the text.
        Schema type = derived.putIfAbsent(schema.node(), SchemaProperties.jsonText());
        if (type == null) {
            type = schema.delegate()
                    .map(delegate -> derive(delegate, name))
                    .or(() -> connectType(schema))
                    .or(() -> composedType(schema, name))
                    .orElseGet(() -> plainType(schema, name));
            derived.put(schema.node(), type);
        }
        return type;
    }

    /** Connect names its types in the title. */
    private static Optional<Schema> connectType(JsonSchemaNode schema) {
        JsonNode node = schema.node();
        JsonNode parameters = node.path(ConnectTypes.PARAMETERS);
        if (schema.title().equals(ConnectTypes.DECIMAL) && parameters.has("scale")) {
            return Optional.of(ConnectTypes.decimal(
                    parameters.get("scale").asInt(),
                    Optional.ofNullable(parameters.get("connect.decimal.precision"))
                            .map(JsonNode::asInt)));
        } else if (schema.isConnectBytes()) {
            return Optional.of(Schema.create(Schema.Type.BYTES));
        }
        return schema.type().equals("integer") ? ConnectTypes.counted(schema.title()) : Optional.empty();
    }

    /** The type of a schema that leaves it to several members. */
    private Optional<Schema> composedType(JsonSchemaNode schema, String name) {
        if (!schema.isComposed() || schema.node().has("properties")) {
            return Optional.empty();
        } else if (schema.isText()) {
            return Optional.of(Schema.create(Schema.Type.STRING));
        }
        List<JsonSchemaNode> objects = schema.node().has("allOf") ? schema.objects() : List.of();
        return objects.isEmpty() ? Optional.empty() : merged(objects, name, schema.hasUnlistedMember());
    }

    private Schema plainType(JsonSchemaNode schema, String name) {
        return switch (schema.type()) {
            case "boolean" -> Schema.create(Schema.Type.BOOLEAN);
            case "integer" -> Schema.create(Schema.Type.LONG);
            case "number" -> ConnectTypes.fractional(schema.title());
            case "string" -> Schema.create(Schema.Type.STRING);
            case "array" ->
                schema.node().has("prefixItems")
                        ? SchemaProperties.jsonText()
                        : Schema.createArray(
                                nullable(derive(schema.at(schema.node().path("items")), name)));
            case "object" ->
                schema.node().path("properties").isEmpty() ? map(schema, name) : record(List.of(schema), name, false);
            default -> SchemaProperties.jsonText();
        };
    }

    private Schema map(JsonSchemaNode schema, String name) {
        JsonNode others = schema.node().path("additionalProperties");
        return others.isObject() && !schema.node().has("patternProperties")
                ? Schema.createMap(nullable(derive(schema.at(others), name)))
                : SchemaProperties.jsonText();
    }

    private Schema record(List<JsonSchemaNode> objects, String name, boolean isOpen) {
        String recordName = unique(name, recordNames);
        Map<String, List<JsonSchemaNode>> properties = new LinkedHashMap<>();
        objects.forEach(object -> object.node()
                .path("properties")
                .properties()
                .forEach(property -> properties
                        .computeIfAbsent(property.getKey(), key -> new ArrayList<>())
                        .add(object.at(property.getValue()))));
        Map<String, String> columns = JsonColumnNames.of(properties.keySet());
        List<Schema.Field> fields = new ArrayList<>();
        properties.forEach((key, versions) -> {
            String fieldName = requireNonNull(columns.get(key));

            Schema.Field field = new Schema.Field(
                    fieldName,
                    nullable(common(versions, recordName + "_" + fieldName)),
                    null,
                    Schema.Field.NULL_DEFAULT_VALUE);
            if (!fieldName.equals(key)) {
                field.addProp(SchemaProperties.JSON_NAME, key);
            }
            FieldDefaults.add(
                    field,
                    versions.stream()
                            .<Object>map(version -> version.node().path("default"))
                            .filter(value -> ((JsonNode) value).isValueNode())
                            .toList());
            fields.add(field);
        });
        if (isOpen || objects.stream().anyMatch(JsonSchemaNode::isOpen)) {
            Schema.Field field = new Schema.Field(
                    unique("_others", new HashSet<>(columns.values())),
                    Schema.createMap(SchemaProperties.jsonText()),
                    null,
                    Map.of());
            // What one object lists, another may hold with any type.
            field.addProp(
                    SchemaProperties.JSON_OTHERS, isOpen || objects.size() > 1 ? SchemaProperties.AND_MISFITS : "true");
            fields.add(field);
        }
        Schema record = Schema.createRecord(recordName, null, SchemaProperties.JSON_NAMESPACE, false, fields);
        if (objects.stream().allMatch(object -> object.title().equals(ConnectTypes.VARIABLE_SCALE_DECIMAL))) {
            record.addProp(ConnectTypes.NAME, ConnectTypes.VARIABLE_SCALE_DECIMAL);
        }
        return record;
    }

    /** The type of a property that several objects may list. */
    private Schema common(List<JsonSchemaNode> listed, String name) {
        List<JsonSchemaNode> typed =
                listed.stream().filter(version -> !version.onlyNarrows()).toList();
        List<JsonSchemaNode> versions = typed.isEmpty() ? listed : typed;
        List<Schema> types = versions.stream()
                .map(version -> derive(version, name))
                .distinct()
                .toList();
        if (types.size() == 1) {
            return types.get(0);
        }
        List<JsonSchemaNode> objects =
                versions.stream().flatMap(version -> version.objects().stream()).toList();
        return types.stream().anyMatch(type -> type.getType() != Schema.Type.RECORD) || objects.isEmpty()
                ? SchemaProperties.jsonText()
                : merged(objects, name, false).orElseGet(SchemaProperties::jsonText);
    }

    /** Nothing for objects that hold themselves, which could be merged without end. */
    private Optional<Schema> merged(List<JsonSchemaNode> objects, String name, boolean isOpen) {
        if (!beingMerged.add(objects.get(0).node())) {
            return Optional.empty();
        }
        Schema merged = record(objects, name, isOpen);
        beingMerged.remove(objects.get(0).node());
        return Optional.of(merged);
    }

    private static String unique(String wanted, Set<String> taken) {
        String name = wanted;
        while (!taken.add(name)) {
            name += "_";
        }
        return name;
    }

    private static Schema nullable(Schema schema) {
        return Schema.createUnion(Schema.create(Schema.Type.NULL), schema);
    }
}
