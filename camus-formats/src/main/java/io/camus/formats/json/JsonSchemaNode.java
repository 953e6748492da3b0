package io.camus.formats.json;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.ArrayList;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/**
 * A schema within a JSON Schema document.
 *
 * @param documents those that a {@code $ref} may name
 */
record JsonSchemaNode(JsonNode node, JsonNode document, JsonSchemaDocuments documents) {
    private static final List<String> COMPOSITIONS = List.of("oneOf", "anyOf", "allOf");

    JsonSchemaNode at(JsonNode inner) {
        return new JsonSchemaNode(inner, document, documents);
    }

    /** What its {@code $ref} points at, which is missing if that is an anchor or an unknown document. */
    JsonSchemaNode target() {
        return documents.find(node.path("$ref").asText(), document);
    }

    /** The one schema that it only stands for: by a {@code $ref}, or as a choice between that and null. */
    Optional<JsonSchemaNode> delegate() {
        if (node.has("properties")) {
            return Optional.empty();
        }
        return node.has("$ref")
                ? Optional.of(target())
                : COMPOSITIONS.stream()
                        .map(this::members)
                        .filter(members -> members.size() == 1)
                        .map(members -> members.get(0))
                        .findFirst();
    }

    private List<JsonSchemaNode> members(String composition) {
        return node.path(composition)
                .valueStream()
                .filter(member -> !member.path("type").asText().equals("null"))
                .map(this::at)
                .toList();
    }

    /** The one type that it allows besides null; empty if it allows several, or does not say. */
    String type() {
        JsonNode type = node.path("type");
        if (type.isArray()) {
            List<String> types = type.valueStream()
                    .map(JsonNode::asText)
                    .filter(each -> !each.equals("null"))
                    .toList();
            return types.size() == 1 ? types.get(0) : "";
        } else if (type.isMissingNode() && (node.has("enum") || node.has("const"))) {
            return (node.has("const")
                                    ? Stream.of(node.get("const"))
                                    : node.path("enum").valueStream())
                            .allMatch(value -> value.isTextual() || value.isNull())
                    ? "string"
                    : "";
        }
        return type.asText(node.has("properties") ? "object" : "");
    }

    /** Whether it allows only text and null, be it through its members. Connect's bytes are no text. */
    boolean isText() {
        return isText(new IdentityHashMap<>());
    }

    private boolean isText(IdentityHashMap<JsonNode, Boolean> known) {
        // A schema that is met again inside itself finds a no.
        Boolean answer = known.putIfAbsent(node, false);
        if (answer == null) {
            answer = !isConnectBytes()
                    && (type().equals("string")
                            || (node.has("$ref") && target().isText(known))
                            || members("allOf").stream().anyMatch(member -> member.isText(known))
                            || Stream.of("oneOf", "anyOf")
                                    .map(this::members)
                                    .anyMatch(choices -> !choices.isEmpty()
                                            && choices.stream().allMatch(choice -> choice.isText(known))));
            known.put(node, answer);
        }
        return answer;
    }

    boolean isConnectBytes() {
        return type().equals("string") && node.path("connect.type").asText().equals("bytes");
    }

    /** The name of its type in Kafka Connect, if it came from there. */
    String title() {
        return node.path("title").asText();
    }

    /** Every schema with properties that it is composed of, itself too; none if it also allows what is no object. */
    List<JsonSchemaNode> objects() {
        List<JsonSchemaNode> found = new ArrayList<>();
        return collect(found, Collections.newSetFromMap(new IdentityHashMap<>()))
                ? found.stream()
                        .filter(part -> !part.node.path("properties").isEmpty())
                        .toList()
                : List.of();
    }

    private boolean collect(List<JsonSchemaNode> found, Set<JsonNode> seen) {
        if (!seen.add(node)) {
            return true;
        } else if ((node.has("type") || !type().isEmpty()) && !type().equals("object")) {
            return false;
        }
        found.add(this);
        return (!node.has("$ref") || target().collect(found, seen))
                && COMPOSITIONS.stream()
                        .flatMap(composition -> members(composition).stream())
                        .allMatch(member -> member.collect(found, seen));
    }

    /** Whether one of its choices is an object that lists no properties, and so may have any. */
    boolean hasUnlistedMember() {
        List<JsonSchemaNode> parts = new ArrayList<>();
        collect(parts, Collections.newSetFromMap(new IdentityHashMap<>()));
        return parts.stream()
                .flatMap(part -> Stream.concat(part.members("oneOf").stream(), part.members("anyOf").stream()))
                .anyMatch(member -> member.objects().isEmpty());
    }

    /** Whether it sets limits, such as a minimum, and leaves the type to another schema. */
    boolean onlyNarrows() {
        return node.isObject()
                && !node.has("type")
                && type().isEmpty()
                && !isComposed()
                && Stream.of(
                                "minimum",
                                "maximum",
                                "exclusiveMinimum",
                                "exclusiveMaximum",
                                "multipleOf",
                                "minLength",
                                "maxLength",
                                "pattern",
                                "minItems",
                                "maxItems",
                                "required",
                                "const",
                                "enum")
                        .anyMatch(node::has);
    }

    boolean isComposed() {
        return node.has("$ref") || COMPOSITIONS.stream().anyMatch(node::has);
    }

    /** Whether an object may have properties that it does not list. */
    boolean isOpen() {
        return node.has("patternProperties")
                || node.path("additionalProperties").asBoolean(true);
    }
}
