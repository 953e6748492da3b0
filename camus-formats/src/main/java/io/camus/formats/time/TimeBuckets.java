package io.camus.formats.time;

import org.joda.time.DateTimeZone;
import org.jspecify.annotations.Nullable;

/** Names the bucket of a time by its start, and makes no new text for a recent bucket. Not thread-safe. */
public final class TimeBuckets {
    private static final int REMEMBERED = 64;

    private final long widthMillis;
    private final DateTimeZone zone;
    private final long[] numbers = new long[REMEMBERED];
    private final @Nullable String[] names = new String[REMEMBERED];

    public TimeBuckets(long widthMillis, DateTimeZone zone) {
        if (widthMillis <= 0) {
            throw new IllegalArgumentException("a time bucket must be at least 1 ms wide, not " + widthMillis);
        }
        this.widthMillis = widthMillis;
        this.zone = zone;
    }

    /** The start of a time's bucket. Buckets are cut by the zone's clocks, so a repeated hour is one bucket. */
    public static long startOf(long time, long widthMillis, DateTimeZone zone) {
        long local = zone.convertUTCToLocal(time);
        long localStart = local - Math.floorMod(local, widthMillis);
        long start = zone.convertLocalToUTC(localStart, false);
        // If a clock change skips the bucket's first moment, the bucket starts with that change.
        return zone.convertUTCToLocal(start) == localStart ? start : zone.previousTransition(start + 1) + 1;
    }

    public String nameOf(long time) {
        long number = Math.floorDiv(zone.convertUTCToLocal(time), widthMillis);
        int slot = (int) (number & (REMEMBERED - 1));
        String name = names[slot];
        if (name == null || numbers[slot] != number) {
            name = Long.toString(startOf(time, widthMillis, zone));
            names[slot] = name;
            numbers[slot] = number;
        }
        return name;
    }
}
