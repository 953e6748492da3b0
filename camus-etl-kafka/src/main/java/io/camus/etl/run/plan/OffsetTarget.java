package io.camus.etl.run.plan;

import io.camus.core.CamusException;
import java.time.Instant;
import java.time.ZoneId;
import java.time.format.DateTimeParseException;
import java.util.Arrays;
import java.util.Map;
import java.util.stream.Collectors;

/** Where an operator wants positions to be. */
public sealed interface OffsetTarget {
    /** The start of the log. */
    record Earliest() implements OffsetTarget {}

    /** The end of the log, but for transactions that are still open. */
    record Latest() implements OffsetTarget {}

    /** One offset for every chosen partition. */
    record Offset(long offset) implements OffsetTarget {}

    /** An offset for each of some partitions. */
    record PerPartition(Map<Integer, Long> offsets) implements OffsetTarget {}

    /** The first record with this Kafka timestamp or a later one. */
    record Time(Instant time) implements OffsetTarget {}

    /** Reads the value of {@code --to}. A time that names no zone is in {@code zone}. */
    static OffsetTarget parse(String text, ZoneId zone) {
        try {
            if (text.equalsIgnoreCase("earliest")) {
                return new Earliest();
            } else if (text.equalsIgnoreCase("latest")) {
                return new Latest();
            } else if (text.matches("\\d+")) {
                return new Offset(Long.parseLong(text));
            } else if (text.matches("[\\d:, ]+")) {
                return new PerPartition(Arrays.stream(text.split(","))
                        .map(pair -> pair.strip().split(":", 2))
                        .collect(Collectors.toMap(pair -> Integer.valueOf(pair[0]), pair -> Long.valueOf(pair[1]))));
            }
            return new Time(TypedTime.parse(text, zone));
        } catch (DateTimeParseException | NumberFormatException | IllegalStateException | IndexOutOfBoundsException e) {
            throw CamusException.usage(
                    "--to " + text
                            + ": expected earliest, latest, an offset, offsets by partition such as 0:250,1:412, or a time such as 2026-03-10T14:00Z. Nothing was changed.");
        }
    }
}
