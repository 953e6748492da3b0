package io.camus.formats.avro;

import java.time.DateTimeException;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.stream.Stream;
import org.apache.avro.AvroRuntimeException;
import org.apache.avro.Schema;
import org.apache.avro.generic.GenericRecord;

/** Reads the records that Protobuf's {@code google.type.Date} and {@code google.type.DateTime} become. */
public final class CalendarRecords {
    private static final String DATE = "google.type.Date";

    private CalendarRecords() {}

    public static boolean isOne(Schema type) {
        return type.getFullName().equals(DATE) || type.getFullName().equals("google.type.DateTime");
    }

    /** The time in ISO-8601, with an offset if it has one; empty if it is partial or does not exist. */
    public static String isoText(GenericRecord parts) {
        try {
            LocalDate day = LocalDate.of(number(parts, "year"), number(parts, "month"), number(parts, "day"));
            if (day.getYear() == 0 || parts.getSchema().getFullName().equals(DATE)) {
                return day.getYear() == 0 ? "" : day.toString();
            }
            LocalDateTime local = day.atTime(
                    number(parts, "hours"), number(parts, "minutes"), number(parts, "seconds"), number(parts, "nanos"));
            if (parts.get("utc_offset") instanceof GenericRecord offset) {
                return local.toInstant(ZoneOffset.ofTotalSeconds(number(offset, "seconds")))
                        .toString();
            }
            return parts.get("time_zone") instanceof GenericRecord zone
                    ? local.atZone(ZoneId.of(String.valueOf(zone.get("id"))))
                            .toInstant()
                            .toString()
                    : local.toString();
        } catch (DateTimeException | ArithmeticException | AvroRuntimeException e) {
            return "";
        }
    }

    /** Whether no part of the date is set. */
    static boolean isUnset(GenericRecord parts) {
        return Stream.of("year", "month", "day")
                .allMatch(name -> parts.hasField(name) && Integer.valueOf(0).equals(parts.get(name)));
    }

    private static int number(GenericRecord parts, String name) {
        return parts.get(name) instanceof Number number ? Math.toIntExact(number.longValue()) : 0;
    }
}
