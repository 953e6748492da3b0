package com.linkedin.camus.coders;

import org.jspecify.annotations.Nullable;

/** A header of a Kafka record. */
public final class MessageHeader {
    private final String key;
    private final byte @Nullable [] value;

    public MessageHeader(String key, byte @Nullable [] value) {
        this.key = key;
        this.value = value;
    }

    public String getKey() {
        return key;
    }

    public byte @Nullable [] getValue() {
        return value;
    }
}
