package io.camus.formats.json;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.MissingNode;
import io.camus.core.json.Json;
import io.camus.formats.schema.RegisteredSchema;
import java.net.URI;
import java.net.URISyntaxException;
import java.net.URLDecoder;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.Map;

/** A JSON Schema and those that it refers to, by the names and the URIs that a {@code $ref} may give. Nothing is fetched. */
final class JsonSchemaDocuments {
    private final JsonNode root;
    private final Map<String, JsonNode> byName = new HashMap<>();
    private final Map<String, JsonNode> byUri = new HashMap<>();
    private final IdentityHashMap<JsonNode, String> bases = new IdentityHashMap<>();

    JsonSchemaDocuments(RegisteredSchema schema) throws JsonProcessingException {
        root = Json.PLAIN.readTree(schema.text());
        add(root, "");
        for (RegisteredSchema.Reference reference : schema.references()) {
            JsonNode document = Json.PLAIN.readTree(reference.text());
            byName.put(reference.name(), document);
            add(document, resolve(baseOf(root), reference.name()));
        }
    }

    private void add(JsonNode document, String location) {
        // Draft 4 spells it without the dollar sign.
        String base = resolve(
                location, document.path(document.has("$id") ? "$id" : "id").asText());
        bases.put(document, base);
        byUri.putIfAbsent(base, document);
        byUri.putIfAbsent(location, document);
    }

    JsonSchemaNode root() {
        return new JsonSchemaNode(root, root, this);
    }

    /** What a {@code $ref} in a document points at, which is missing if that is an anchor or an unknown document. */
    JsonSchemaNode find(String reference, JsonNode from) {
        String[] parts = reference.split("#", 2);
        JsonNode document = parts[0].isEmpty()
                ? from
                : byName.getOrDefault(
                        parts[0], byUri.getOrDefault(resolve(baseOf(from), parts[0]), MissingNode.getInstance()));
        return new JsonSchemaNode(at(document, parts.length == 1 ? "" : parts[1]), document, this);
    }

    private String baseOf(JsonNode document) {
        return bases.getOrDefault(document, "");
    }

    /** Some generators leave a pointer unencoded, though it has a percent sign. */
    private static JsonNode at(JsonNode document, String pointer) {
        try {
            JsonNode literal = document.at(pointer);
            return literal.isMissingNode()
                    ? document.at(URLDecoder.decode(pointer.replace("+", "%2B"), UTF_8))
                    : literal;
        } catch (IllegalArgumentException e) {
            return MissingNode.getInstance();
        }
    }

    private static String resolve(String base, String uri) {
        String address = uri.split("#", 2)[0];
        try {
            return address.isEmpty()
                    ? base
                    : new URI(base).resolve(new URI(address)).toString();
        } catch (URISyntaxException e) {
            return address;
        }
    }
}
