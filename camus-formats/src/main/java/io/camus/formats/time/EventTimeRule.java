package io.camus.formats.time;

import com.linkedin.camus.coders.MessageDecoderException;
import java.util.List;
import java.util.Optional;
import org.joda.time.DateTimeZone;

/**
 * Where a topic's records keep their event time.
 *
 * @param fields dotted paths, of which the first that is present wins; empty for the format's usual ones
 * @param format a value of {@code camus.message.timestamp.format}
 * @param zone that of the times that name none
 */
public record EventTimeRule(List<String> fields, Optional<String> format, DateTimeZone zone, Zero zero) {
    /** What a time of 0, or empty text, means in an Avro datum. */
    public enum Zero {
        IS_A_VALUE,
        IS_ABSENT
    }

    public EventTimeRule(List<String> fields, Optional<String> format, DateTimeZone zone) {
        this(fields, format, zone, Zero.IS_A_VALUE);
    }

    /** The rule for datums that came as JSON or Protobuf, whose producers write a zero for what is unset. */
    public EventTimeRule withZeroAbsent() {
        return new EventTimeRule(fields, format, zone, Zero.IS_ABSENT);
    }

    public TimeParser newParser() {
        return format.map(given -> new TimeParser(given, zone)).orElseGet(() -> new TimeParser(zone));
    }

    /** The failure for a field whose value is there but is no time. It leaves the value out. */
    public static MessageDecoderException unreadable(String field, long guessedFrom) {
        return new MessageDecoderException("the time in field '" + field + "' can't be read"
                + SpelledDates.adviceFor(guessedFrom)
                        .map(advice -> ": " + advice)
                        .orElse("; check camus.message.timestamp.field and camus.message.timestamp.format"));
    }
}
