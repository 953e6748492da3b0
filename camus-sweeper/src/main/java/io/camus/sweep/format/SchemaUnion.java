package io.camus.sweep.format;

import static java.util.Objects.requireNonNull;

import java.util.EnumSet;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.avro.JsonProperties;
import org.apache.avro.Schema;
import org.apache.avro.SchemaCompatibility;
import org.jspecify.annotations.Nullable;

/** Finds an Avro schema that holds every value of two others unchanged. */
final class SchemaUnion {
    private static final Schema NULL = Schema.create(Schema.Type.NULL);
    /** The properties that change what a value means. */
    private static final List<String> MEANING = List.of("logicalType", "precision", "scale");

    private final Map<String, Schema> firstNamed = new HashMap<>();
    private final Map<String, Schema> secondNamed = new HashMap<>();
    private final Map<String, Schema> merged = new HashMap<>();
    private final Set<String> neverDefaulted;

    private SchemaUnion(Set<String> neverDefaulted) {
        this.neverDefaulted = neverDefaulted;
    }

    /**
     * A field that only one of the two has keeps its default, or else becomes nullable.
     *
     * @param neverDefaulted the names of fields whose absence must stay visible: a default would give records that have
     *     no key one and the same
     * @return nothing if some value would be lost or would change its meaning
     */
    static Optional<Schema> of(Schema first, Schema second, Set<String> neverDefaulted) {
        SchemaUnion union = new SchemaUnion(neverDefaulted);
        collect(first, union.firstNamed);
        collect(second, union.secondNamed);
        try {
            // Through text, as every reader will see it.
            Schema result = AvroFormat.parse(union.merge(first, second).toString());
            return reads(result, first) && reads(result, second) ? Optional.of(result) : Optional.empty();
        } catch (org.apache.avro.AvroRuntimeException e) {
            return Optional.empty();
        }
    }

    private static boolean reads(Schema reader, Schema writer) {
        return SchemaCompatibility.checkReaderWriterCompatibility(reader, writer)
                        .getType()
                == SchemaCompatibility.SchemaCompatibilityType.COMPATIBLE;
    }

    private static void collect(Schema schema, Map<String, Schema> named) {
        if (isNamed(schema) && named.put(schema.getFullName(), schema) != null) {
            return;
        }
        switch (schema.getType()) {
            case RECORD -> schema.getFields().forEach(field -> collect(field.schema(), named));
            case UNION -> schema.getTypes().forEach(branch -> collect(branch, named));
            case ARRAY -> collect(schema.getElementType(), named);
            case MAP -> collect(schema.getValueType(), named);
            default -> {}
        }
    }

    private static boolean isNamed(Schema schema) {
        return EnumSet.of(Schema.Type.RECORD, Schema.Type.ENUM, Schema.Type.FIXED)
                .contains(schema.getType());
    }

    private Schema merge(Schema first, Schema second) {
        if (first.isUnion() || second.isUnion()) {
            return mergeUnions(first, second);
        }
        require(family(first).equals(family(second)) && sameMeaning(first, second));
        return switch (first.getType()) {
            case RECORD, ENUM, FIXED -> named(first.getFullName());
            case ARRAY ->
                withProperties(
                        Schema.createArray(merge(first.getElementType(), second.getElementType())), first, second);
            case MAP ->
                withProperties(Schema.createMap(merge(first.getValueType(), second.getValueType())), first, second);
            case INT, FLOAT -> second;
            default -> first;
        };
    }

    /** Types of one family widen into each other without loss. */
    private static String family(Schema schema) {
        return switch (schema.getType()) {
            case INT -> "long";
            case FLOAT -> "double";
            default -> schema.getFullName();
        };
    }

    private static boolean sameMeaning(Schema first, Schema second) {
        return MEANING.stream().allMatch(name -> Objects.equals(first.getObjectProp(name), second.getObjectProp(name)));
    }

    private Schema mergeUnions(Schema first, Schema second) {
        // Where a union has both of a family, its branches are told apart by their exact types.
        boolean exact = Stream.of(first, second)
                .anyMatch(union -> branches(union).stream()
                                .map(SchemaUnion::family)
                                .distinct()
                                .count()
                        < branches(union).size());
        Function<Schema, String> identity = exact ? Schema::getFullName : SchemaUnion::family;
        Map<String, Schema> ofFirst = new LinkedHashMap<>();
        Map<String, Schema> ofSecond = new LinkedHashMap<>();
        branches(first).forEach(branch -> ofFirst.put(identity.apply(branch), branch));
        branches(second).forEach(branch -> ofSecond.put(identity.apply(branch), branch));
        Set<String> all = new LinkedHashSet<>(first.isUnion() ? ofFirst.keySet() : ofSecond.keySet());
        all.addAll(ofFirst.keySet());
        all.addAll(ofSecond.keySet());
        // Avro reads a whole number into the first branch that can take it, be that a float.
        Set<String> families = Stream.of(first, second)
                .flatMap(union -> branches(union).stream())
                .map(SchemaUnion::family)
                .collect(Collectors.toSet());
        require(!families.containsAll(Set.of("long", "double"))
                || numbers(first).equals(numbers(second)));
        // A field that was text and is now a number would become a union that few readers can use.
        List<String> types = all.stream().filter(name -> !name.equals("null")).toList();
        require(ofFirst.keySet().containsAll(types) || ofSecond.keySet().containsAll(types));
        return Schema.createUnion(all.stream()
                .map(name -> merge(
                        requireNonNull(ofFirst.getOrDefault(name, ofSecond.get(name))),
                        requireNonNull(ofSecond.getOrDefault(name, ofFirst.get(name)))))
                .toList());
    }

    private static Set<Schema.Type> numbers(Schema schema) {
        return branches(schema).stream()
                .filter(branch -> Set.of("long", "double").contains(family(branch)))
                .map(Schema::getType)
                .collect(Collectors.toSet());
    }

    private static List<Schema> branches(Schema schema) {
        return schema.isUnion() ? schema.getTypes() : List.of(schema);
    }

    /** A name has one definition, wherever it is used: that of both versions together. */
    private Schema named(String name) {
        Schema known = merged.get(name);
        if (known != null) {
            return known;
        }
        Schema first = requireNonNull(firstNamed.getOrDefault(name, secondNamed.get(name)));
        Schema second = secondNamed.getOrDefault(name, first);
        require(first.getType() == second.getType() && sameMeaning(first, second));
        Schema result = withProperties(
                switch (first.getType()) {
                    case ENUM ->
                        Schema.createEnum(
                                name,
                                first.getDoc(),
                                null,
                                Stream.concat(first.getEnumSymbols().stream(), second.getEnumSymbols().stream())
                                        .distinct()
                                        .toList(),
                                first.getEnumDefault());
                    case FIXED -> Schema.createFixed(name, first.getDoc(), null, first.getFixedSize());
                    default -> Schema.createRecord(name, first.getDoc(), null, false);
                },
                first,
                second);
        merged.put(name, result);
        if (result.getType() == Schema.Type.RECORD) {
            result.setFields(Stream.concat(first.getFields().stream(), second.getFields().stream())
                    .map(Schema.Field::name)
                    .distinct()
                    .map(field -> field(first.getField(field), second.getField(field)))
                    .toList());
        }
        return result;
    }

    /** Aliases are dropped: a field that was renamed is kept under both names. */
    private Schema.Field field(Schema.@Nullable Field first, Schema.@Nullable Field second) {
        Schema.Field one = requireNonNull(first == null ? second : first);
        Schema.Field other = second == null ? one : second;
        Schema type = merge(one.schema(), other.schema());
        boolean mayBeAbsent = first == null || second == null;
        Schema.Field defaulted = one.hasDefaultValue() ? one : other;
        boolean keepsDefault = defaulted.hasDefaultValue()
                && !(mayBeAbsent && neverDefaulted.contains(one.name()))
                && family(branches(type).get(0))
                        .equals(family(branches(defaulted.schema()).get(0)));
        Object value = keepsDefault ? defaulted.defaultVal() : null;
        if (value == null && mayBeAbsent) {
            type = Schema.createUnion(Stream.concat(
                            Stream.of(NULL),
                            branches(type).stream().filter(branch -> branch.getType() != Schema.Type.NULL))
                    .toList());
            value = JsonProperties.NULL_VALUE;
        }
        return withProperties(new Schema.Field(one.name(), type, one.doc(), value), one, other);
    }

    private static <T extends JsonProperties> T withProperties(T result, JsonProperties first, JsonProperties second) {
        Map<String, Object> properties = new LinkedHashMap<>(second.getObjectProps());
        properties.putAll(first.getObjectProps());
        properties.forEach(result::addProp);
        return result;
    }

    private static void require(boolean mergeable) {
        if (!mergeable) {
            throw new org.apache.avro.AvroTypeException("The schemas conflict");
        }
    }
}
