package io.camus.etl;

import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.SplittableRandom;

/** Seeded damage to stored files. */
public final class Mutations {
    private Mutations() {}

    /** Flips a bit, cuts the file short, or overwrites, drops or inserts a few bytes. */
    public static byte[] damage(byte[] original, long seed) {
        SplittableRandom random = new SplittableRandom(seed);
        int at = random.nextInt(original.length);
        int rest = Math.min(original.length, at + 1 + random.nextInt(4));
        byte[] noise = new byte[rest - at];
        random.nextBytes(noise);
        return switch (random.nextInt(5)) {
            case 0 -> splice(original, at, at + 1, new byte[] {(byte) (original[at] ^ (1 << random.nextInt(8)))});
            case 1 -> Arrays.copyOf(original, at);
            case 2 -> splice(original, at, rest, noise);
            case 3 -> splice(original, at, rest, new byte[0]);
            default -> splice(original, at, at, noise);
        };
    }

    private static byte[] splice(byte[] bytes, int from, int to, byte[] replacement) {
        return ByteBuffer.allocate(bytes.length - (to - from) + replacement.length)
                .put(bytes, 0, from)
                .put(replacement)
                .put(bytes, to, bytes.length - to)
                .array();
    }

    /** A file that was written in version 1 of its format. These are never regenerated. */
    public static byte[] sample(String name) throws IOException {
        try (InputStream in = Mutations.class.getResourceAsStream("/stored/v1/" + name)) {
            return in.readAllBytes();
        }
    }
}
