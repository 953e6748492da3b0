package io.camus.formats.avro;

import com.fasterxml.jackson.databind.JsonNode;
import com.linkedin.camus.coders.CamusWrapper;
import io.camus.formats.field.FieldPath;
import io.camus.formats.field.FieldValue;
import io.camus.formats.record.InspectedRecord;
import io.camus.formats.schema.SchemaProperties;
import io.camus.formats.schema.TypeMeaning;
import io.camus.formats.time.EventTimeRule;
import io.camus.formats.time.TimeParser;
import io.camus.formats.time.TimeType;
import java.math.BigDecimal;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.OptionalLong;
import java.util.Set;
import java.util.stream.Stream;
import org.apache.avro.LogicalTypes;
import org.apache.avro.Schema;
import org.apache.avro.generic.GenericRecord;
import org.jspecify.annotations.Nullable;

/** Finds the event time of the datum that a {@link DatumWalker} has just checked. Not thread-safe. */
final class AvroTimeFinder {
    private static final String TIMESTAMP = "timestamp";
    /** When the database made a change, and when Debezium read it. The first is 0 in some snapshots. */
    private static final List<String> OF_CHANGE_EVENTS = List.of("source.ts_ms", "ts_ms");

    private static final Set<Schema.Type> UNREAD =
            Set.of(Schema.Type.FLOAT, Schema.Type.RECORD, Schema.Type.MAP, Schema.Type.ARRAY);
    private static final Schema PLAIN_LONG = Schema.create(Schema.Type.LONG);

    /** No time has more bytes, and arithmetic on a far longer number would not end. */
    private static final int LONGEST_DECIMAL = 128;

    private final List<String> fields;
    private final List<FieldPath> paths;
    private final List<TimeParser> parsers;
    private final int listed;
    private final int general;
    private final boolean isZeroAbsent;
    private int foundRank;
    private boolean passedOver;
    private @Nullable FieldValue decoded;

    AvroTimeFinder(EventTimeRule eventTime) {
        List<String> named = eventTime.fields();
        List<String> forAll = Stream.concat(named.stream(), Stream.of("header.time", TIMESTAMP))
                .distinct()
                .toList();
        general = forAll.size();
        isZeroAbsent = eventTime.zero() == EventTimeRule.Zero.IS_ABSENT;
        fields = Stream.concat(forAll.stream(), OF_CHANGE_EVENTS.stream())
                .distinct()
                .toList();
        paths = fields.stream().map(FieldPath::of).toList();
        listed = Set.copyOf(named).size();
        // The user's format describes the user's field, not the ones that are tried in its absence.
        List<String> formatted = named.isEmpty() ? List.of(TIMESTAMP) : named;
        TimeParser configured = eventTime.newParser();
        TimeParser plain = new TimeParser(configured.zone());
        parsers = fields.stream()
                .map(field -> formatted.contains(field) ? configured : plain)
                .toList();
    }

    /** The paths whose places the walker must note, by rank. */
    List<String> fields() {
        return fields;
    }

    /** Epoch milliseconds, or {@link CamusWrapper#NO_TIMESTAMP}. */
    long find(DatumWalker walker, CompiledSchema schema, byte[] payload, int start) {
        passedOver = false;
        decoded = null;
        long time = findByRank(walker, schema, payload, start, listed);
        // Building the record costs too much to do it for a field that the user has not named, while another may do.
        return foundRank == fields.size() && schema.hasUnlistedFields()
                ? findByRank(walker, schema, payload, start, fields.size())
                : time;
    }

    /** Looks into maps and JSON text only for the ranks below {@code searchedInValues}. */
    private long findByRank(
            DatumWalker walker, CompiledSchema schema, byte[] payload, int start, int searchedInValues) {
        int tried = schema.isChangeEvent() ? fields.size() : general;
        for (foundRank = 0; foundRank < tried; foundRank++) {
            TimeParser parser = parsers.get(foundRank);
            Schema type = walker.seek(foundRank);
            long time;
            if (type != null && isPlain(type)) {
                time = readPlain(walker, type, parser);
                if (time == TimeParser.UNREADABLE && foundRank >= listed && type.getType() == Schema.Type.INT) {
                    // It may count days, or no time at all.
                    passedOver = true;
                    continue;
                }
            } else {
                boolean isDecoded =
                        type == null ? schema.leadsIntoValues() && foundRank < searchedInValues : mayBeTime(type);
                FieldValue found = isDecoded ? findDecoded(schema, payload, start) : null;
                if (found == null && (isDecoded || type == null)) {
                    continue;
                }
                OptionalLong read = found == null ? OptionalLong.empty() : read(found, parser);
                boolean isOutsideSchema = type == null && read.equals(OptionalLong.of(TimeParser.UNREADABLE));
                if ((read.isEmpty() || isOutsideSchema) && foundRank >= listed) {
                    // A field that the user has not named may be something else altogether, such as a row's version.
                    passedOver |= isOutsideSchema || mayHideTime(type, found);
                    continue;
                } else if (read.isEmpty()) {
                    throw EventTimeRule.unreadable(fields.get(foundRank), TimeParser.NO_GUESS);
                }
                time = read.getAsLong();
            }
            if (time == TimeParser.UNREADABLE) {
                throw EventTimeRule.unreadable(fields.get(foundRank), parser.guessedFrom());
            }
            if (time != 0 || (foundRank < general && !isZeroAbsent)) {
                return time;
            }
        }
        foundRank = fields.size();
        return CamusWrapper.NO_TIMESTAMP;
    }

    /** Tells a record how its time was just found. */
    void explain(InspectedRecord<?> record) {
        if (foundRank < fields.size()) {
            record.noteGuess(parsers.get(foundRank).guessedFrom());
        }
        if (listed > 0 && foundRank >= listed) {
            InspectedRecord.remark(record, InspectedRecord.Remark.LACKS_TIME_FIELD);
        }
        if (passedOver && foundRank == fields.size()) {
            InspectedRecord.remark(record, InspectedRecord.Remark.UNREAD_TIME_FIELD);
        }
    }

    private static boolean mayHideTime(@Nullable Schema type, @Nullable FieldValue found) {
        return found != null
                ? found.value() instanceof JsonNode json && json.isContainerNode()
                : type != null
                        && (UNREAD.contains(type.getType()) || type.getLogicalType() instanceof LogicalTypes.Decimal);
    }

    /** Whether the walker can read it, with no record built. */
    private static boolean isPlain(Schema type) {
        return switch (type.getType()) {
            case LONG, INT, DOUBLE -> TimeType.of(type) != TimeType.NO_INSTANT;
            case STRING ->
                !SchemaProperties.holdsJson(type)
                        && type.getProp(SchemaProperties.ENUM_NAME) == null
                        && TimeType.of(type) != TimeType.NO_INSTANT;

            case BYTES -> type.getLogicalType() instanceof LogicalTypes.Decimal;
            default -> false;
        };
    }

    /** An unset value gives 0, whatever its unit and the zone. */
    private long readPlain(DatumWalker walker, Schema type, TimeParser parser) {
        return switch (type.getType()) {
            case LONG, INT -> {
                long count = walker.readLong();
                yield count == 0 && isZeroAbsent ? 0 : parser.parse(count, type);
            }
            case STRING -> {
                String text = walker.readString();
                // Debezium ends a date with a Z, though it has no zone.
                yield isZeroAbsent && isUnset(text)
                        ? 0
                        : parser.parse(TimeType.of(type) == TimeType.DAYS ? text.replace("Z", "") : text);
            }
            case DOUBLE -> {
                double number = walker.readDouble();
                yield number == 0 && isZeroAbsent ? 0 : parser.parse(plainText(number));
            }
            default -> fromDecimal(walker.readBytes(), type, parser);
        };
    }

    private static boolean isUnset(String text) {
        return text.isEmpty() || text.equals("0");
    }

    private static String plainText(double number) {
        return Double.isFinite(number) ? BigDecimal.valueOf(number).toPlainString() : "";
    }

    /** Protobuf's unsigned longs come as decimals. */
    private long fromDecimal(ByteBuffer unscaled, Schema type, TimeParser parser) {
        BigDecimal number = unscaled.remaining() > LONGEST_DECIMAL ? null : TypeMeaning.decimal(unscaled, type);
        if (number == null || number.scale() > 2 * LONGEST_DECIMAL) {
            return parser.parse("");
        } else if (number.signum() == 0 && isZeroAbsent) {
            return 0;
        }
        return number.scale() == 0 && number.unscaledValue().bitLength() < Long.SIZE
                ? parser.parse(number.longValue(), PLAIN_LONG)
                : parser.parse(number.stripTrailingZeros().toPlainString());
    }

    private static boolean mayBeTime(Schema type) {
        return SchemaProperties.holdsJson(type) || CalendarRecords.isOne(type);
    }

    private @Nullable FieldValue findDecoded(CompiledSchema schema, byte[] payload, int start) {
        decoded = decoded == null ? FieldValue.of(schema.decode(payload, start)) : decoded;
        // As for the walker, a path does not go into a list.
        FieldValue found = decoded.findIfSingle(paths.get(foundRank));
        return found == null || isUnset(found) ? null : found;
    }

    private boolean isUnset(FieldValue found) {
        Object value = found.value();
        if (value instanceof JsonNode json) {
            return json.isNumber() ? json.doubleValue() == 0 : json.isTextual() && isUnset(json.asText());
        } else if (value instanceof GenericRecord parts) {
            return isZeroAbsent && CalendarRecords.isOne(parts.getSchema()) && CalendarRecords.isUnset(parts);
        }
        return isZeroAbsent
                && (value instanceof Number number
                        ? number.doubleValue() == 0
                        : value instanceof CharSequence text && isUnset(text.toString()));
    }

    /** Nothing for a kind of value that is never a time. */
    private static OptionalLong read(FieldValue found, TimeParser parser) {
        Schema type = found.type();
        Object value = found.value();
        if (type != null && (value instanceof Long || value instanceof Integer)) {
            return OptionalLong.of(parser.parse(((Number) value).longValue(), type));
        } else if (value instanceof GenericRecord parts && CalendarRecords.isOne(parts.getSchema())) {
            return OptionalLong.of(parser.parse(CalendarRecords.isoText(parts)));
        }
        return value instanceof JsonNode json && (json.isContainerNode() || json.isBoolean())
                ? OptionalLong.empty()
                : OptionalLong.of(parser.parse(String.valueOf(FieldValue.textOf(value))));
    }
}
