package io.camus.etl.model;

/** How long a topic keeps records, and how many bytes of each partition. Zero or less is no limit. */
public record Retention(long millis, long bytes) {
    public static final Retention FOREVER = new Retention(-1, -1);
}
