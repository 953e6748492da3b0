package io.camus.example.life;

import com.google.protobuf.CodedOutputStream;
import com.google.protobuf.Timestamp;
import io.camus.testkit.EmbeddedRegistry;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.time.Instant;
import java.util.Random;
import java.util.Set;
import java.util.SortedSet;
import java.util.TreeSet;
import java.util.stream.Collectors;

/** proto3 under a registry, encoded by hand. An unset field is a zero, its version is a uint64, and its time has nanoseconds. */
final class ProtobufProducer implements Producer {
    private static final int FIRST_ADDED = 6;

    private final Random random;
    private final EmbeddedRegistry registry;
    private final String topic;
    private final SortedSet<Integer> added = new TreeSet<>();
    private int numbers = FIRST_ADDED;
    private int schemaId;

    ProtobufProducer(Random random, EmbeddedRegistry registry, String topic) {
        this.random = random;
        this.registry = registry;
        this.topic = topic;
        evolve();
    }

    @Override
    public String evolve() {
        if (added.size() > 1 && random.nextBoolean()) {
            added.remove(added.first());
        } else {
            added.add(numbers++);
        }
        schemaId = registry.register(topic + "-value", "PROTOBUF", """
                syntax = "proto3";
                import "google/protobuf/timestamp.proto";
                message Order { int64 serial = 1; google.protobuf.Timestamp timestamp = 2; int64 key = 3; uint64 version = 4; string email = 5; %s }
                """.formatted(added.stream()
                .map(number -> "int32 f" + number + " = " + number + ";")
                .collect(Collectors.joining())));
        return "the added fields are " + added;
    }

    @Override
    public boolean isFilledIn(String fact) {
        return fact.matches("\\.f\\d+=0|\\.email=");
    }

    @Override
    public Event make(long serial, String key, long version, Instant time) {
        long number = key.isEmpty() ? 0 : Long.parseLong(key);
        int nanos = random.nextInt(1000);
        String email = serial + "@example.org";
        Set<String> facts = new TreeSet<>(Set.of(
                ".serial=" + serial,
                ".timestamp=" + time.toEpochMilli() * 1000 + " timestamp-micros",
                ".timestamp_nanos=" + nanos,
                ".key=" + number,
                ".version=" + version + " decimal 0",
                ".email=" + email));
        ByteArrayOutputStream payload = new ByteArrayOutputStream();
        payload.writeBytes(ByteBuffer.allocate(6).put((byte) 0).putInt(schemaId).array());
        try {
            CodedOutputStream out = CodedOutputStream.newInstance(payload);
            out.writeInt64(1, serial);
            out.writeMessage(
                    2,
                    Timestamp.newBuilder()
                            .setSeconds(time.getEpochSecond())
                            .setNanos(time.getNano() + nanos)
                            .build());
            if (number != 0) {
                out.writeInt64(3, number);
            }
            out.writeUInt64(4, version);
            out.writeString(5, email);
            for (int field : added) {
                int value = random.nextInt(3);
                facts.add(".f" + field + "=" + value);
                if (value != 0) {
                    out.writeInt32(field, value);
                }
            }
            out.flush();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return new Event(serial, key, version, time, payload.toByteArray(), facts);
    }
}
