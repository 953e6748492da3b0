package io.camus.formats.time;

import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What an epoch number counts. */
public enum EpochUnit {
    SECONDS(1_000, 1),
    MILLISECONDS(1, 1),
    MICROSECONDS(1, 1_000),
    NANOSECONDS(1, 1_000_000);

    private static final List<EpochUnit> ALL = List.of(values());
    private static final long START_OF_1990 = 631_152_000_000L;
    private static final long START_OF_2100 = 4_102_444_800_000L;

    private final long multiplier;
    private final long divisor;

    EpochUnit(long multiplier, long divisor) {
        this.multiplier = multiplier;
        this.divisor = divisor;
    }

    /** The unit that puts a count between 1990 and 2100. At most one does. */
    static @Nullable EpochUnit guess(long count) {
        for (EpochUnit unit : ALL) {
            long millis = unit.toMillis(count);
            if (millis >= START_OF_1990 && millis < START_OF_2100) {
                return unit;
            }
        }
        return null;
    }

    /** Epoch milliseconds, rounded down, or {@link TimeParser#UNREADABLE} if they overflow. */
    public long toMillis(long count) {
        if (this == SECONDS) {
            boolean fits = count <= Long.MAX_VALUE / 1_000 && count >= Long.MIN_VALUE / 1_000;
            return fits ? count * multiplier : TimeParser.UNREADABLE;
        }
        return this == MILLISECONDS ? count : Math.floorDiv(count, divisor);
    }

    long toMillis(BigDecimal count) {
        BigDecimal millis = count.multiply(BigDecimal.valueOf(multiplier))
                .divide(BigDecimal.valueOf(divisor), 0, RoundingMode.FLOOR);
        return millis.toBigInteger().bitLength() < Long.SIZE ? millis.longValue() : TimeParser.UNREADABLE;
    }
}
