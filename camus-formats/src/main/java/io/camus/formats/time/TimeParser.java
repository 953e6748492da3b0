package io.camus.formats.time;

import java.math.BigDecimal;
import java.math.RoundingMode;
import java.text.SimpleDateFormat;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.avro.Schema;
import org.joda.time.DateTimeZone;
import org.jspecify.annotations.Nullable;

/** Turns the value of a time field into epoch milliseconds, or {@link #UNREADABLE}. Not thread-safe. */
public final class TimeParser {
    public static final long UNREADABLE = Long.MIN_VALUE;

    public static final long NO_GUESS = -1;

    /** No time takes more characters than this. */
    public static final int LONGEST_TEXT = 128;

    private static final String CAMUS_PATTERN = "[dd/MMM/yyyy:HH:mm:ss Z]";
    private static final Pattern NUMBER = Pattern.compile("-?\\d+(\\.\\d+)?([eE][-+]?\\d{1,2})?");
    private static final Pattern BELOW_MILLIS = Pattern.compile("\\d\\d[.,]\\d{3}(\\d+)(?!.*:\\d\\d:)");
    private static final long START_OF_10000 = 253_402_300_800_000L;
    private static final long FARTHEST_LOCAL_TIME = 1L << 55;

    private final DateTimeZone zone;
    private final @Nullable EpochUnit unit;
    private final @Nullable TimePattern pattern;
    // Made on first use: date formats are slow to load, and most topics need none.
    private @Nullable TimePattern camusPattern;

    private long guessedFrom = NO_GUESS;

    /** A parser of the forms that need no setting. */
    public TimeParser(DateTimeZone zone) {
        this.zone = zone;
        this.unit = null;
        this.pattern = null;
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

    /**
     * Gives a value of {@code camus.message.timestamp.format} back.
     *
     * @throws IllegalArgumentException if it is none
     */
    public static String requireFormat(String format) {
        if (format.matches("(?i)unix(_(milli|micro)?seconds)?|ISO-?8601")) {
            return format;
        }
        try {
            return new SimpleDateFormat(format, Locale.US).toPattern();
        } catch (IllegalArgumentException e) {
            throw new IllegalArgumentException(
                    "expected unix, unix_seconds, unix_milliseconds, unix_microseconds, ISO-8601 or a"
                            + " SimpleDateFormat pattern (" + e.getMessage() + ")",
                    e);
        }
    }

    public DateTimeZone zone() {
        return zone;
    }

    /** The number whose unit the last call had to guess, whether or not one fitted; otherwise {@link #NO_GUESS}. */
    public long guessedFrom() {
        return guessedFrom;
    }

    public long parse(long number) {
        guessedFrom = NO_GUESS;
        long time = pattern == null ? UNREADABLE : pattern.parse(Long.toString(number));
        if (time != UNREADABLE) {
            return time;
        }
        EpochUnit counted = unitOf(number);
        return counted == null ? UNREADABLE : counted.toMillis(number);
    }

    private @Nullable EpochUnit unitOf(long number) {
        if (unit != null) {
            return unit;
        }
        guessedFrom = number;
        return EpochUnit.guess(number);
    }

    /** Reads an Avro {@code long} or {@code int}, by its type if that has a unit. */
    public long parse(long count, Schema type) {
        TimeType counted = TimeType.of(type);
        if (counted != null) {
            guessedFrom = NO_GUESS;
            return counted.toMillis(count, zone);
        }
        // Milliseconds are Camus's unit for Avro, even where the file sets seconds for its JSON topics.
        long time = parse(count);
        if (time != UNREADABLE && time < START_OF_10000) {
            return time;
        }
        // The milliseconds of an int end in January 1970, so they are not what it counts.
        return type.getType() == Schema.Type.INT ? UNREADABLE : count;
    }

    /** Whether the format is a pattern that a text fits, so that its digits spell a time and are no number. */
    public boolean fitsPattern(String text) {
        return pattern != null && text.length() <= LONGEST_TEXT && pattern.parse(text.strip()) != UNREADABLE;
    }

    /** The part of a millisecond that reading a date and time rounds away. */
    public static BigDecimal fraction(String time) {
        Matcher digits = BELOW_MILLIS.matcher(time);
        return digits.find() ? new BigDecimal("0." + digits.group(1)) : BigDecimal.ZERO;
    }

    /** Reads a date and time, or a number written as text. */
    public long parse(String value) {
        guessedFrom = NO_GUESS;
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
        EpochUnit counted = unitOf(whole.longValue());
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
