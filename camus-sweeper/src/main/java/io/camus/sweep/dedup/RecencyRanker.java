package io.camus.sweep.dedup;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.node.ContainerNode;
import io.camus.core.layout.LayoutSettings;
import io.camus.formats.avro.CalendarRecords;
import io.camus.formats.field.FieldPath;
import io.camus.formats.field.FieldValue;
import io.camus.formats.time.TimeParser;
import io.camus.formats.time.TimeType;
import io.camus.sweep.settings.SweepSettings;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.nio.ByteBuffer;
import java.util.Collection;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import org.apache.avro.Schema;
import org.apache.avro.generic.GenericFixed;
import org.apache.avro.generic.GenericRecord;
import org.apache.avro.generic.IndexedRecord;
import org.apache.hadoop.conf.Configuration;

/** Reads the {@link RecencyRank} of records: numbers as numbers, and times as the load reads them. Not thread-safe. */
public final class RecencyRanker {
    private static final Pattern NUMBER =
            Pattern.compile("[-+]?(\\d{1,1000}(\\.\\d{0,1000})?|\\.\\d{1,1000})([eE][-+]?\\d{1,4})?");
    private static final BigDecimal INFINITY = BigDecimal.ONE.scaleByPowerOfTen(100_000);
    private static final int NANOS_IN_MILLIS = 6;

    private final Optional<FieldPath> path;
    private final TimeParser times;
    private final boolean isEventTime;
    private boolean sawField;

    public RecencyRanker(DedupRule rule, Configuration conf) {
        path = rule.latestBy().map(FieldPath::of);
        times = new TimeParser(SweepSettings.TIMESTAMP_FORMAT.from(conf), LayoutSettings.TIME_ZONE.from(conf));
        isEventTime = rule.latestBy()
                .filter(SweepSettings.TIMESTAMP_FIELD.from(conf)::contains)
                .isPresent();
    }

    /** Whether any record so far has had the field, be it null. */
    public boolean sawField() {
        return sawField;
    }

    /** Throws {@link IllegalArgumentException} if the field holds something that has no order. */
    public RecencyRank of(FieldValue record) {
        if (path.isEmpty()) {
            return RecencyRank.NONE;
        }
        FieldValue found;
        try {
            found = record.find(path.get());
        } catch (IllegalArgumentException e) {
            throw new IllegalArgumentException(SweepSettings.LATEST_BY.key() + ": " + e.getMessage());
        }
        sawField = sawField || found != null || record.has(path.get());
        return found == null ? RecencyRank.NONE : ofField(found, requireNonNull(found.value()));
    }

    private RecencyRank ofField(FieldValue found, Object value) {
        Schema type = found.type();
        BigDecimal decimal = found.decimal();
        TimeType counted = type == null ? null : TimeType.of(type);
        if (decimal != null) {
            return number(decimal);
        } else if (counted != null && value instanceof Number count) {
            long millis = counted.toMillis(count.longValue(), times.zone());
            BigDecimal nanos =
                    BigDecimal.valueOf(found.nanos() instanceof Integer digits ? digits : 0, NANOS_IN_MILLIS);
            return millis == TimeParser.UNREADABLE
                    ? number(BigDecimal.valueOf(count.longValue()))
                    : time(millis, counted.fraction(count.longValue()).add(nanos));
        } else if (value instanceof ByteBuffer || value instanceof GenericFixed) {
            // A row version: an unsigned number, with its highest byte first.
            return number(new BigDecimal(new BigInteger("0" + FieldValue.textOf(value), 16)));
        } else if (value instanceof GenericRecord parts && CalendarRecords.isOne(parts.getSchema())) {
            return ofText(CalendarRecords.isoText(parts));
        } else if (value instanceof IndexedRecord
                || value instanceof Map
                || value instanceof Collection
                || value instanceof ContainerNode) {
            throw new IllegalArgumentException(SweepSettings.LATEST_BY.key()
                    + " names a record, a map or a list, which has no order. Name a number, a time or text");
        }
        return ofText(requireNonNull(FieldValue.textOf(value)));
    }

    private RecencyRank ofText(String given) {
        String text = given.strip();
        if (text.isEmpty() || text.equals("NaN")) {
            return RecencyRank.NONE;
        } else if (text.equals("Infinity") || text.equals("-Infinity")) {
            return number(text.startsWith("-") ? INFINITY.negate() : INFINITY);
        } else if (NUMBER.matcher(text).matches() && !(isEventTime && times.fitsPattern(text))) {
            return new RecencyRank(RecencyRank.Kind.NUMBER, text);
        }
        long millis = times.parse(text);
        return millis == TimeParser.UNREADABLE
                ? new RecencyRank(RecencyRank.Kind.TEXT, given)
                : time(millis, TimeParser.fraction(text));
    }

    /** A number as the time that it is taken for beside a time: an epoch in the unit that fits, or else milliseconds. */
    RecencyRank asTime(RecencyRank number) {
        long millis = times.parse(number.value());
        return new RecencyRank(
                RecencyRank.Kind.TIME, millis == TimeParser.UNREADABLE ? number.value() : Long.toString(millis));
    }

    private static RecencyRank number(BigDecimal number) {
        return new RecencyRank(RecencyRank.Kind.NUMBER, number.toString());
    }

    private static RecencyRank time(long millis, BigDecimal fraction) {
        return new RecencyRank(
                RecencyRank.Kind.TIME, fraction.add(BigDecimal.valueOf(millis)).toString());
    }
}
