package io.camus.etl.run.plan;

import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.OffsetDateTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.format.DateTimeParseException;
import java.util.Locale;

/** A time as an operator types it: a date, with or without a time of day and a zone. */
public final class TypedTime {
    private TypedTime() {}

    /**
     * A time that names no zone is in {@code zone}, and a date is its start.
     *
     * @throws DateTimeParseException if it is none
     */
    public static Instant parse(String text, ZoneId zone) {
        String iso = text.strip()
                .toUpperCase(Locale.ROOT)
                .replaceFirst(" +", "T")
                .replace(" ", "")
                .replaceFirst("T(\\d\\d)(?=$|[Z+-])", "T$1:00")
                .replaceFirst("(T.*[+-]\\d\\d)(\\d\\d)$", "$1:$2");
        Instant time = isDate(text)
                ? LocalDate.parse(iso).atStartOfDay(zone).toInstant()
                : iso.matches(".*T.*[Z+-].*")
                        ? OffsetDateTime.parse(iso).toInstant()
                        : LocalDateTime.parse(iso).atZone(zone).toInstant();
        if (time.atOffset(ZoneOffset.UTC).getYear() > 9999) {
            throw new DateTimeParseException("it is after the year 9999", text, 0);
        }
        // Kafka gives negative times a meaning of their own.
        return time.isBefore(Instant.EPOCH) ? Instant.EPOCH : time;
    }

    public static boolean isDate(String text) {
        return !text.strip().matches(".*[Tt ].*");
    }
}
