package io.camus.formats.field;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ArrayNode;
import io.camus.core.json.Json;
import io.camus.formats.schema.AvroSchemas;
import io.camus.formats.schema.SchemaProperties;
import io.camus.formats.schema.TypeMeaning;
import java.io.IOException;
import java.math.BigDecimal;
import java.nio.ByteBuffer;
import java.util.ArrayDeque;
import java.util.Collection;
import java.util.Deque;
import java.util.HexFormat;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.apache.avro.Schema;
import org.apache.avro.generic.GenericData;
import org.apache.avro.generic.GenericFixed;
import org.apache.avro.generic.IndexedRecord;
import org.jspecify.annotations.Nullable;

/**
 * A record, or a value in it, with what its schema says of it. Avro records, Avro maps, JSON objects and JSON that a decoder kept
 * as text all have fields, and a {@link FieldPath} finds them alike.
 */
public final class FieldValue {
    private static final ObjectMapper JSON = Json.forRecords().build();

    /** A record may bring its own scale, and one of billions would have as many zeros. */
    private static final int LARGEST_PLAIN_SCALE = 2_000;

    private final @Nullable Object value;
    /** As declared, so perhaps a union. JSON has none. */
    private final @Nullable Schema declared;

    private final @Nullable FieldValue parent;
    private final Schema.@Nullable Field field;

    private FieldValue(
            @Nullable Object given, @Nullable Schema type, @Nullable FieldValue parent, Schema.@Nullable Field field) {
        boolean isJson = given instanceof CharSequence && type != null && SchemaProperties.holdsJson(type);
        Object opened = isJson ? parseHeld(requireNonNull(given)) : given;
        this.value = opened instanceof JsonNode json && json.isNull() ? null : opened;
        this.declared = isJson ? null : type;
        this.parent = parent;
        this.field = field;
    }

    /** An Avro record or a tree of JSON. Anything else has no fields. */
    public static FieldValue of(@Nullable Object record) {
        return new FieldValue(record, record instanceof IndexedRecord avro ? avro.getSchema() : null, null, null);
    }

    /** The value in a string that its schema marks as JSON. */
    public static JsonNode parseHeld(Object text) {
        try {
            return JSON.readTree(text.toString());
        } catch (IOException e) {
            // No cause, since Jackson's message quotes the record.
            throw new IllegalArgumentException("a field that its schema marks as JSON holds something else");
        }
    }

    /** A value of Avro's generic model, or a {@link JsonNode}. */
    public @Nullable Object value() {
        return value;
    }

    /** The Avro type of the value, which is never a union; null for JSON. */
    public @Nullable Schema type() {
        return declared == null ? null : AvroSchemas.branchOf(declared, value);
    }

    /** What holds this value; null for the record itself. */
    public @Nullable FieldValue parent() {
        return parent;
    }

    /** The Avro field that holds this value, if one does. */
    public Schema.@Nullable Field field() {
        return field;
    }

    /** The digits below a microsecond that are kept beside a timestamp, or beside a list or map of them; null if there are none. */
    public @Nullable Object nanos() {
        if (field != null
                && !(value instanceof CharSequence)
                && parent != null
                && parent.value instanceof IndexedRecord record) {
            for (Schema.Field other : record.getSchema().getFields()) {
                if (field.name().equals(other.getProp(SchemaProperties.NANOS_OF))) {
                    Object nanos = record.get(other.pos());
                    return Integer.valueOf(0).equals(nanos) ? null : nanos;
                }
            }
        }
        return null;
    }

    /**
     * The value at a path; null if it is null or missing.
     *
     * @throws IllegalArgumentException if the path leads into a list, where it has no one value
     */
    public @Nullable FieldValue find(FieldPath path) {
        if (value == null || path.isEnd()) {
            return value == null ? null : this;
        } else if (value instanceof Collection || value instanceof ArrayNode) {
            throw new IllegalArgumentException(
                    "the field " + path.children().keySet().iterator().next()
                            + " is asked of a list, which has no one value for it");
        }
        for (Map.Entry<String, FieldPath> step : path.children().entrySet()) {
            FieldValue child = child(step.getKey());
            FieldValue found = child == null ? null : child.find(step.getValue());
            if (found != null) {
                return found;
            }
        }
        return null;
    }

    /** The same, but null also where the path leads into a list, or into held JSON that can't be read. */
    public @Nullable FieldValue findIfSingle(FieldPath path) {
        try {
            return find(path);
        } catch (IllegalArgumentException e) {
            return null;
        }
    }

    /** Whether a path names something in the record or in its schema, be it null, or in the items of a list. */
    public boolean has(FieldPath path) {
        return path.isEnd()
                || variants().anyMatch(variant -> variant.has(path))
                || path.children().entrySet().stream().anyMatch(step -> {
                    FieldValue child = child(step.getKey());
                    return child != null && child.has(step.getValue());
                });
    }

    /** The paths that it {@link #has}, the shortest first, and at most so many. */
    public Set<String> paths(int most) {
        Set<String> paths = new LinkedHashSet<>();
        Deque<Map.Entry<String, FieldValue>> unvisited = new ArrayDeque<>(List.of(Map.entry("", this)));
        for (int visited = 0; visited < most && !unvisited.isEmpty(); visited++) {
            String prefix = unvisited.element().getKey();
            FieldValue holder = unvisited.remove().getValue();
            holder.variants().limit(most).forEach(variant -> unvisited.add(Map.entry(prefix, variant)));
            holder.names().limit(most - paths.size()).forEach(name -> {
                paths.add(prefix + name);
                Optional.ofNullable(holder.child(name))
                        .ifPresent(child -> unvisited.add(Map.entry(prefix + name + ".", child)));
            });
        }
        return paths;
    }

    /** The items of a list, and an empty stand-in for each other type that the schema allows in this place. */
    private Stream<FieldValue> variants() {
        if (value instanceof ArrayNode items) {
            return items.valueStream().map(item -> new FieldValue(item, null, this, null));
        } else if (declared == null) {
            return Stream.empty();
        } else if (declared.isUnion()) {
            return declared.getTypes().stream()
                    .map(branch -> new FieldValue(
                            value instanceof Collection && branch.getType() == Schema.Type.ARRAY ? value : null,
                            branch,
                            this,
                            null));
        } else if (declared.getType() != Schema.Type.ARRAY) {
            return Stream.empty();
        }
        Schema itemType = declared.getElementType();
        Stream<?> items =
                value instanceof Collection<?> list && !list.isEmpty() ? list.stream() : Stream.of((Object) null);
        return items.map(item -> new FieldValue(item, itemType, this, null));
    }

    private Stream<String> names() {
        Schema record = recordType();
        if (record != null) {
            return record.getFields().stream()
                    .flatMap(member -> SchemaProperties.isUnnamed(record, member)
                            ? member(member).names()
                            : Stream.of(Objects.requireNonNullElse(
                                    member.getProp(SchemaProperties.JSON_NAME), member.name())));
        } else if (value instanceof Map<?, ?> map) {
            return map.keySet().stream().map(Object::toString);
        }
        return value instanceof JsonNode object ? object.propertyStream().map(Map.Entry::getKey) : Stream.empty();
    }

    private @Nullable FieldValue child(String name) {
        Schema record = recordType();
        if (record != null) {
            return member(record, name);
        } else if (value instanceof Map<?, ?> map) {
            Schema type = type();
            // Avro's keys are of its own string class.
            return map.entrySet().stream()
                    .filter(entry -> entry.getKey().toString().equals(name))
                    .findFirst()
                    .map(entry ->
                            new FieldValue(entry.getValue(), type == null ? null : type.getValueType(), this, null))
                    .orElse(null);
        }
        return value instanceof JsonNode object && object.has(name)
                ? new FieldValue(object.get(name), null, this, null)
                : null;
    }

    private @Nullable Schema recordType() {
        return value instanceof IndexedRecord record
                ? record.getSchema()
                : declared != null && declared.getType() == Schema.Type.RECORD ? declared : null;
    }

    private @Nullable FieldValue member(Schema record, String name) {
        Schema.Field named = record.getField(name);
        if (named != null) {
            return memberOrMisfit(record, named);
        }
        FieldValue unnamed = null;
        for (Schema.Field member : record.getFields()) {
            if (name.equals(member.getProp(SchemaProperties.JSON_NAME))
                    || member.aliases().contains(name)) {
                return memberOrMisfit(record, member);
            } else if (SchemaProperties.isUnnamed(record, member)) {
                unnamed = member(member);
            }
        }
        return unnamed == null ? null : unnamed.child(name);
    }

    /** A value that its own field could not hold is among the unlisted properties. */
    private FieldValue memberOrMisfit(Schema record, Schema.Field member) {
        FieldValue own = member(member);
        Schema.Field others = own.value == null ? SchemaProperties.othersOf(record) : null;
        FieldValue misfit = others == null
                ? null
                : member(others)
                        .child(Objects.requireNonNullElse(member.getProp(SchemaProperties.JSON_NAME), member.name()));
        return misfit == null ? own : misfit;
    }

    private FieldValue member(Schema.Field member) {
        return new FieldValue(
                value instanceof IndexedRecord record ? record.get(member.pos()) : null, member.schema(), this, member);
    }

    /** The exact number, if the value is of a decimal type. */
    public @Nullable BigDecimal decimal() {
        if (!(value instanceof ByteBuffer || value instanceof GenericFixed || value instanceof IndexedRecord)) {
            return null;
        }
        Schema type = type();
        return type == null ? null : TypeMeaning.decimal(value, type);
    }

    /** The value as a user would write it: a decimal as its number, and anything else by {@link #textOf}. */
    public @Nullable String text() {
        BigDecimal number = decimal();
        if (number == null) {
            return textOf(value);
        }
        return Math.abs((long) number.scale()) > LARGEST_PLAIN_SCALE ? number.toString() : number.toPlainString();
    }

    /** Text as it is, bytes in hexadecimal whatever their type says of them, and anything else as JSON. */
    public static @Nullable String textOf(@Nullable Object value) {
        if (value instanceof JsonNode json) {
            return json.isNull() ? null : json.isValueNode() ? json.asText() : json.toString();
        } else if (value instanceof ByteBuffer buffer) {
            byte[] bytes = new byte[buffer.remaining()];
            buffer.duplicate().get(bytes);
            return HexFormat.of().formatHex(bytes);
        } else if (value instanceof GenericFixed fixed) {
            return HexFormat.of().formatHex(fixed.bytes());
        } else if (value instanceof Collection || value instanceof Map) {
            return GenericData.get().toString(value);
        }
        return value == null ? null : value.toString();
    }
}
