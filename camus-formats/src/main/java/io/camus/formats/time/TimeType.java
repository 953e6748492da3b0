package io.camus.formats.time;

import java.math.BigDecimal;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.avro.Schema;
import org.joda.time.DateTimeZone;
import org.jspecify.annotations.Nullable;

/** A type whose number counts time in a stated unit: one of Avro's logical types, or of Connect's or Debezium's named ones. */
public enum TimeType {
    MILLIS("timestamp-millis", "org.apache.kafka.connect.data.Timestamp", "io.debezium.time.Timestamp"),
    MICROS("timestamp-micros", "io.debezium.time.MicroTimestamp"),
    NANOS("timestamp-nanos", "io.debezium.time.NanoTimestamp"),
    LOCAL_MILLIS("local-timestamp-millis"),
    LOCAL_MICROS("local-timestamp-micros"),
    LOCAL_NANOS("local-timestamp-nanos"),
    DAYS("date", "org.apache.kafka.connect.data.Date", "io.debezium.time.Date", "io.debezium.time.IsoDate"),
    /** A time of day, a duration, a year or a UUID, which is no instant. */
    NO_INSTANT(
            "time-millis",
            "time-micros",
            "org.apache.kafka.connect.data.Time",
            "io.debezium.time.Time",
            "io.debezium.time.MicroTime",
            "io.debezium.time.NanoTime",
            "io.debezium.time.MicroDuration",
            "io.debezium.time.NanoDuration",
            "io.debezium.time.Year",
            "io.debezium.time.ZonedTime",
            "io.debezium.time.IsoTime",
            "io.debezium.time.Interval",
            "io.debezium.data.Uuid",
            "uuid");

    private static final long DAY = 86_400_000;
    private static final Map<String, TimeType> BY_NAME = Stream.of(values())
            .flatMap(type -> Stream.of(type.names.split(" ")).map(name -> Map.entry(name, type)))
            .collect(Collectors.toUnmodifiableMap(Map.Entry::getKey, Map.Entry::getValue));

    private final String names;

    TimeType(String... names) {
        this.names = String.join(" ", names);
    }

    /** Null for a type that says nothing of time. */
    public static @Nullable TimeType of(Schema type) {
        String name = type.getLogicalType() != null ? type.getLogicalType().getName() : type.getProp("connect.name");
        return name == null ? null : BY_NAME.get(name);
    }

    /** Epoch milliseconds, rounded down, or {@link TimeParser#UNREADABLE}. A local time is in the given zone. */
    public long toMillis(long count, DateTimeZone zone) {
        return switch (this) {
            case MILLIS, MICROS, NANOS -> Math.floorDiv(count, perMilli());
            case LOCAL_MILLIS, LOCAL_MICROS, LOCAL_NANOS ->
                TimeParser.fromLocal(Math.floorDiv(count, perMilli()), zone);
            case DAYS -> count == (int) count ? TimeParser.fromLocal(count * DAY, zone) : TimeParser.UNREADABLE;
            case NO_INSTANT -> TimeParser.UNREADABLE;
        };
    }

    /** The part of a millisecond that {@link #toMillis} rounds away. */
    public BigDecimal fraction(long count) {
        return BigDecimal.valueOf(Math.floorMod(count, perMilli())).divide(BigDecimal.valueOf(perMilli()));
    }

    private long perMilli() {
        return switch (this) {
            case MICROS, LOCAL_MICROS -> 1_000;
            case NANOS, LOCAL_NANOS -> 1_000_000;
            case MILLIS, LOCAL_MILLIS, DAYS, NO_INSTANT -> 1;
        };
    }
}
