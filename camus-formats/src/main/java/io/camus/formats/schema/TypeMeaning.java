package io.camus.formats.schema;

import java.math.BigDecimal;
import java.math.BigInteger;
import java.nio.ByteBuffer;
import java.util.Map;
import java.util.OptionalInt;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.regex.Pattern;
import org.apache.avro.Conversions;
import org.apache.avro.JsonProperties;
import org.apache.avro.LogicalTypes;
import org.apache.avro.Schema;
import org.apache.avro.generic.GenericFixed;
import org.apache.avro.generic.GenericRecord;
import org.jspecify.annotations.Nullable;

/**
 * What a value means beyond its bytes: its unit, its scale, its name in Kafka Connect. Values of different meanings never
 * share a column, and are never equal. A property that is not known to be harmless counts, since producers invent their own.
 */
public final class TypeMeaning {
    private static final String CONNECT_NAME = ConnectTypes.NAME;
    private static final String CONNECT_PARAMETERS = ConnectTypes.PARAMETERS;

    private static final Set<String> HARMLESS = Set.of(
            SchemaProperties.ENUM_NAME,
            "avro.java.string",
            "doc",
            "description",
            "default",
            "confluent:tags",
            "connect.default",
            "connect.doc",
            "connect.index",
            "connect.version");
    /** Connect's notes on where a column came from, and on the symbols that it may hold. */
    private static final Pattern HARMLESS_PARAMETER =
            Pattern.compile("allowed|__debezium\\..*|io\\.confluent\\.connect\\..*");
    /** Records and fields carry all kinds of notes, so of theirs only these count. */
    private static final Set<String> OF_RECORDS_AND_FIELDS = Set.of(
            "logicalType",
            "precision",
            "scale",
            "unit",
            CONNECT_NAME,
            SchemaProperties.JSON_NAME,
            SchemaProperties.JSON_OTHERS,
            SchemaProperties.NANOS_OF);

    private TypeMeaning() {}

    /** Text that is equal for two types if their values mean the same; empty for a plain type. Their parts are not looked at. */
    public static String of(Schema type) {
        // A type means the same before its repair, which is how plugins give it and files of release 1.0.0 hold it.
        boolean mayNeedRepair = type.hasProps() && AvroSchemas.parts(type).isEmpty();
        SortedMap<String, Object> meaning =
                new TreeMap<>((mayNeedRepair ? AvroSchemaRepair.repair(type) : type).getObjectProps());
        meaning.keySet()
                .removeIf(name -> type.getType() == Schema.Type.RECORD
                        ? !OF_RECORDS_AND_FIELDS.contains(name)
                        : HARMLESS.contains(name));
        meaning.remove(CONNECT_NAME, type.getFullName());

        if (meaning.remove(CONNECT_PARAMETERS) instanceof Map<?, ?> parameters) {
            parameters.forEach((name, value) -> {
                if (!HARMLESS_PARAMETER.matcher(name.toString()).matches()) {
                    meaning.put(CONNECT_PARAMETERS + "." + name, String.valueOf(value));
                }
            });
        }
        meaning.remove("scale", 0);
        return describe(meaning);
    }

    /** The same for what a field says of its values, beside its type. */
    public static String of(Schema.Field field) {
        SortedMap<String, Object> meaning = new TreeMap<>(field.getObjectProps());
        meaning.keySet().retainAll(OF_RECORDS_AND_FIELDS);
        return describe(meaning);
    }

    private static String describe(SortedMap<String, Object> meaning) {
        meaning.replaceAll((name, value) -> value instanceof JsonProperties.Null ? "null" : value);
        return meaning.isEmpty() ? "" : meaning.toString();
    }

    /** The exact number that a value of one of Avro's, Connect's, Debezium's or Confluent's decimal types stands for; null for any other value. */
    public static @Nullable BigDecimal decimal(Object value, Schema type) {
        if (value instanceof GenericRecord parts) {
            return isDecimalRecord(type)
                            && parts.get("scale") instanceof Number scale
                            && scale.intValue() == scale.doubleValue()
                    ? scaled(parts.get("value"), scale.intValue())
                    : null;
        } else if ("decimal".equals(type.getProp("logicalType"))) {
            return scaled(value, type.getObjectProp("scale") instanceof Integer scale ? scale : 0);
        } else if (type.getLogicalType() instanceof LogicalTypes.BigDecimal big && value instanceof ByteBuffer bytes) {
            return new Conversions.BigDecimalConversion().fromBytes(bytes.duplicate(), type, big);
        }
        OptionalInt scale = ConnectTypes.scaleOf(type);
        return scale.isPresent() ? scaled(value, scale.getAsInt()) : null;
    }

    /** In Protobuf, Debezium's type is a nested message, which keeps only the last part of its name. */
    private static boolean isDecimalRecord(Schema type) {
        boolean isNamedSo = type.getName().equals("VariableScaleDecimal")
                || ConnectTypes.VARIABLE_SCALE_DECIMAL.equals(type.getProp(CONNECT_NAME))
                || type.getFullName().equals("confluent.type.Decimal");
        return isNamedSo && type.getField("scale") != null && type.getField("value") != null;
    }

    private static @Nullable BigDecimal scaled(@Nullable Object unscaled, int scale) {
        ByteBuffer buffer = unscaled instanceof GenericFixed fixed
                ? ByteBuffer.wrap(fixed.bytes())
                : unscaled instanceof ByteBuffer given ? given.duplicate() : null;
        if (buffer == null) {
            return null;
        }
        byte[] bytes = new byte[buffer.remaining()];
        buffer.get(bytes);
        return new BigDecimal(bytes.length == 0 ? BigInteger.ZERO : new BigInteger(bytes), scale);
    }
}
