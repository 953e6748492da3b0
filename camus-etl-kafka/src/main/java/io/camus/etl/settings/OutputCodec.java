package io.camus.etl.settings;

import java.util.Locale;

/** How output files are compressed. */
public enum OutputCodec {
    DEFLATE,
    GZIP,
    SNAPPY,
    ZSTD;

    static OutputCodec parse(String name) {
        return switch (name.toLowerCase(Locale.ROOT)) {
            case "deflate" -> DEFLATE;
            case "gzip" -> GZIP;
            case "snappy" -> SNAPPY;
            case "zstd", "zstandard" -> ZSTD;
            default -> throw new IllegalArgumentException("expected deflate, gzip, snappy or zstd");
        };
    }

    /** The name as it is written in a properties file. */
    @Override
    public String toString() {
        return name().toLowerCase(Locale.ROOT);
    }
}
