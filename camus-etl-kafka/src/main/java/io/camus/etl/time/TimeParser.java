package io.camus.etl.time;

import com.linkedin.camus.coders.MessageDecoderException;
import io.camus.etl.settings.DecodeSettings;
import io.camus.etl.settings.OutputSettings;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.Locale;
import java.util.Properties;
import java.util.regex.Pattern;
import org.joda.time.DateTimeZone;
import org.jspecify.annotations.Nullable;

/** Turns the value of a time field into epoch milliseconds, or {@link #UNREADABLE}. Not thread-safe. */
public final class TimeParser {
    public static final long UNREADABLE = Long.MIN_VALUE;

    /** No time takes more characters than this. */
    public static final int LONGEST_TEXT = 128;

    private static final String CAMUS_PATTERN = "[dd/MMM/yyyy:HH:mm:ss Z]";
    private static final Pattern NUMBER = Pattern.compile("-?\\d+(\\.\\d+)?([eE][-+]?\\d{1,2})?");
    private static final long FARTHEST_LOCAL_TIME = 1L << 55;

    private final DateTimeZone zone;
    private final @Nullable EpochUnit unit;
    private final @Nullable TimePattern pattern;
    // Made on first use: date formats are slow to load, and most topics need none.
    private @Nullable TimePattern camusPattern;

    /** A parser of the forms that need no setting. */
    public TimeParser(DateTimeZone zone) {
        this("ISO-8601", zone);
    }

    /** A parser that tries a value of {@code camus.message.timestamp.format} first. */
    public TimeParser(String format, DateTimeZone zone) {
        this.zone = zone;
        unit = switch (format.toLowerCase(Locale.ROOT)) {
            case "unix", "unix_seconds" -> EpochUnit.SECONDS;
            case "unix_milliseconds" -> EpochUnit.MILLISECONDS;
            case "unix_microseconds" -> EpochUnit.MICROSECONDS;
            default -> null;
        };
        pattern = unit != null || format.matches("(?i)ISO-?8601") ? null : new TimePattern(format, zone);
    }

    public static TimeParser from(Properties settings) {
        DateTimeZone zone = OutputSettings.TIME_ZONE.from(settings);
        return DecodeSettings.TIMESTAMP_FORMAT
                .from(settings)
                .map(format -> new TimeParser(format, zone))
                .orElseGet(() -> new TimeParser(zone));
    }

    /** The failure for a field whose value is there but is no time. It leaves the value out. */
    public static MessageDecoderException unreadable(String field) {
        return new MessageDecoderException("the time in field '" + field + "' can't be read; check "
                + DecodeSettings.TIMESTAMP_FIELD.key() + " and " + DecodeSettings.TIMESTAMP_FORMAT.key());
    }

    public DateTimeZone zone() {
        return zone;
    }

    public long parse(long number) {
        long time = pattern == null ? UNREADABLE : pattern.parse(Long.toString(number));
        if (time != UNREADABLE) {
            return time;
        }
        EpochUnit counted = unit == null ? EpochUnit.guess(number) : unit;
        return counted == null ? UNREADABLE : counted.toMillis(number);
    }

    /** Reads a date and time, or a number written as text. */
    public long parse(String value) {
        if (value.length() > LONGEST_TEXT) {
            return UNREADABLE;
        }
        String text = value.strip();
        long time = pattern == null ? UNREADABLE : pattern.parse(text);
        if (time == UNREADABLE) {
            time = IsoTime.parse(text, zone);
        }
        if (time == UNREADABLE) {
            time = text.startsWith("[") ? parseCamusPattern(text) : parseDecimal(text);
        }
        return time;
    }

    private long parseCamusPattern(String text) {
        if (camusPattern == null) {
            camusPattern = new TimePattern(CAMUS_PATTERN, zone);
        }
        return camusPattern.parse(text);
    }

    private long parseDecimal(String text) {
        if (!NUMBER.matcher(text).matches()) {
            return UNREADABLE;
        }
        BigDecimal number = new BigDecimal(text);
        BigDecimal whole = number.setScale(0, RoundingMode.FLOOR);
        if (whole.toBigInteger().bitLength() >= Long.SIZE) {
            return UNREADABLE;
        }
        EpochUnit counted = unit == null ? EpochUnit.guess(whole.longValue()) : unit;
        return counted == null ? UNREADABLE : counted.toMillis(number);
    }

    /** The instant at which a zone's clocks show a time. Of a repeated hour, it takes the first. */
    public static long fromLocal(long localMillis, DateTimeZone zone) {
        if (localMillis < -FARTHEST_LOCAL_TIME || localMillis > FARTHEST_LOCAL_TIME) {
            return UNREADABLE;
        }
        return localMillis - zone.getOffsetFromLocal(localMillis);
    }
}
