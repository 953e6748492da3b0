package io.camus.formats.json;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import io.camus.formats.schema.ConnectTypes;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.math.MathContext;
import java.math.RoundingMode;
import java.nio.ByteBuffer;
import java.time.DateTimeException;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.OffsetDateTime;
import java.time.ZoneOffset;
import java.time.temporal.ChronoUnit;
import java.util.Base64;
import java.util.OptionalInt;
import java.util.Set;
import org.apache.avro.Conversions;
import org.apache.avro.LogicalTypes;
import org.apache.avro.Schema;
import org.apache.avro.generic.GenericData;
import org.jspecify.annotations.Nullable;

/** Turns a JSON value into an Avro value that holds no others. */
final class JsonScalarConverter {
    /** Arithmetic on a number such as 1e999999999 would not end. */
    private static final int LARGEST_SCALE = 2_000;

    /** Jackson, and so Connect, writes these in quotes. */
    private static final Set<String> NOT_FINITE = Set.of("NaN", "Infinity", "-Infinity");

    private JsonScalarConverter() {}

    /** Null if the type can't hold the value. */
    static @Nullable Object convert(JsonNode value, Schema type) {
        try {
            OptionalInt connectScale =
                    type.getType() == Schema.Type.BYTES ? ConnectTypes.scaleOf(type) : OptionalInt.empty();
            if (connectScale.isPresent() && value.isTextual()) {
                // Connect's text is the Base64 of the unscaled bytes, even where it has only digits.
                byte[] unscaled = Base64.getDecoder().decode(value.asText());
                if (!(type.getLogicalType() instanceof LogicalTypes.Decimal decimal)) {
                    return ByteBuffer.wrap(unscaled);
                }
                return unscaled.length > LARGEST_SCALE
                        ? null
                        : decimal(
                                tame(new BigDecimal(new BigInteger(unscaled), connectScale.getAsInt())), type, decimal);
            } else if (connectScale.isPresent() && value.isNumber() && type.getLogicalType() == null) {
                return ByteBuffer.wrap(exact(value)
                        .setScale(connectScale.getAsInt())
                        .unscaledValue()
                        .toByteArray());
            }
            if (type.getLogicalType() instanceof LogicalTypes.Decimal decimal) {
                return value.isNumber() || value.isTextual() ? decimal(exact(value), type, decimal) : null;
            }
            if (value.isNumber()) {
                return fromNumber(value, type);
            }
            if (value.isTextual()) {
                return fromText(value.asText(), type);
            }
            return (value.isBoolean() && type.getType() == Schema.Type.BOOLEAN) ? value.asBoolean() : null;
        } catch (ArithmeticException | IllegalArgumentException | DateTimeException e) {
            return null;
        }
    }

    static boolean isWhole(String text) {
        return text.chars().noneMatch(unit -> Character.isSurrogate((char) unit))
                || UTF_8.newEncoder().canEncode(text);
    }

    private static @Nullable Object decimal(BigDecimal value, Schema type, LogicalTypes.Decimal decimal) {
        BigDecimal number = value.setScale(decimal.getScale());
        if (number.precision() > decimal.getPrecision()) {
            return null;
        }
        return type.getType() == Schema.Type.FIXED
                ? new Conversions.DecimalConversion().toFixed(number, type, decimal)
                : ByteBuffer.wrap(number.unscaledValue().toByteArray());
    }

    private static BigDecimal exact(JsonNode value) {
        String text = value.asText();
        if (text.length() > LARGEST_SCALE) {
            throw new ArithmeticException();
        }
        return tame(new BigDecimal(text));
    }

    private static BigDecimal tame(BigDecimal number) {
        if (Math.abs((long) number.scale()) > LARGEST_SCALE) {
            throw new ArithmeticException();
        }
        return number;
    }

    private static @Nullable Object fromNumber(JsonNode value, Schema type) {
        return switch (type.getType()) {
            case INT -> exact(value).intValueExact();
            case LONG -> exact(value).longValueExact();
            case FLOAT -> stands(value, value.floatValue()) ? value.floatValue() : null;
            case DOUBLE -> stands(value, value.doubleValue()) ? value.doubleValue() : null;
            default -> null;
        };
    }

    /** A fraction takes the nearest value. A whole number, which may be an id, must be held exactly. */
    private static boolean stands(JsonNode value, double nearest) {
        if (value.isDouble() && !Double.isFinite(value.doubleValue())) {
            return true;
        }
        return Double.isFinite(nearest)
                && (value.isIntegralNumber()
                        ? new BigDecimal(nearest).compareTo(value.decimalValue()) == 0
                        : nearest != 0 || value.decimalValue().signum() == 0);
    }

    /** Whether a whole number is how JavaScript, Go and others print a double: its fewest digits, and then zeros. */
    static boolean isShortestDouble(JsonNode value) {
        double nearest = value.doubleValue();
        if (!value.isIntegralNumber() || !Double.isFinite(nearest)) {
            return false;
        }
        // Java 17's own text of a double is not always the shortest.
        for (int digits = 1; ; digits++) {
            BigDecimal rounded = new BigDecimal(nearest).round(new MathContext(digits, RoundingMode.HALF_EVEN));
            if (rounded.doubleValue() == nearest) {
                return rounded.compareTo(value.decimalValue()) == 0;
            }
        }
    }

    /** Whether a value that a type can't hold is still of the kind that the type stands for in a JSON Schema. */
    static boolean isOutOfRange(JsonNode value, Schema type) {
        return !type.hasProps()
                && value.isNumber()
                && (type.getType() == Schema.Type.DOUBLE
                        || (type.getType() == Schema.Type.LONG && value.canConvertToExactIntegral()));
    }

    private static @Nullable Object fromText(String text, Schema type) {
        return switch (type.getType()) {
            case STRING -> isWhole(text) ? text : null;
            case ENUM -> type.hasEnumSymbol(text) ? new GenericData.EnumSymbol(type, text) : null;
            case BYTES -> ByteBuffer.wrap(Base64.getDecoder().decode(text));
            case FIXED -> {
                byte[] bytes = Base64.getDecoder().decode(text);
                yield bytes.length == type.getFixedSize() ? new GenericData.Fixed(type, bytes) : null;
            }
            case FLOAT -> NOT_FINITE.contains(text) ? Float.valueOf(text) : null;
            case DOUBLE -> NOT_FINITE.contains(text) ? Double.valueOf(text) : null;
            case INT, LONG ->
                type.getLogicalType() == null
                        ? null
                        : time(text.replace(' ', 'T'), type.getLogicalType().getName());
            default -> null;
        };
    }

    private static @Nullable Object time(String text, String type) {
        return switch (type) {
            case "date" -> Math.toIntExact(LocalDate.parse(text).toEpochDay());
            case "time-millis" ->
                Math.toIntExact(
                        count(Instant.EPOCH.plusNanos(LocalTime.parse(text).toNanoOfDay()), type));
            case "time-micros" ->
                count(Instant.EPOCH.plusNanos(LocalTime.parse(text).toNanoOfDay()), type);
            case "timestamp-millis", "timestamp-micros", "timestamp-nanos" ->
                count(OffsetDateTime.parse(text).toInstant(), type);
            case "local-timestamp-millis", "local-timestamp-micros", "local-timestamp-nanos" ->
                count(LocalDateTime.parse(text).toInstant(ZoneOffset.UTC), type);
            default -> null;
        };
    }

    private static long count(Instant time, String type) {
        ChronoUnit unit = type.endsWith("millis")
                ? ChronoUnit.MILLIS
                : type.endsWith("micros") ? ChronoUnit.MICROS : ChronoUnit.NANOS;
        if (!time.truncatedTo(unit).equals(time)) {
            throw new ArithmeticException();
        }
        return Duration.between(Instant.EPOCH, time).dividedBy(unit.getDuration());
    }
}
