package io.camus.etl.model;

import java.time.Instant;

/** The event times from {@code first} to {@code last}, both included, in epoch milliseconds. */
public record TimeSpan(long first, long last) {
    /** The times from {@code oldest} on. */
    public static TimeSpan from(long oldest) {
        return new TimeSpan(oldest, Long.MAX_VALUE);
    }

    /** The period that ends just before {@code to}. */
    public static TimeSpan between(Instant from, Instant to) {
        return new TimeSpan(from.toEpochMilli(), to.toEpochMilli() - 1);
    }

    public boolean hasEnd() {
        return last != Long.MAX_VALUE;
    }

    public boolean contains(long time) {
        return first <= time && time <= last;
    }

    public boolean overlaps(TimeSpan other) {
        return first <= other.last && other.first <= last;
    }

    public TimeSpan joined(TimeSpan other) {
        return new TimeSpan(Math.min(first, other.first), Math.max(last, other.last));
    }
}
