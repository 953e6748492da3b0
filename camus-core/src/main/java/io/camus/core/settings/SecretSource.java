package io.camus.core.settings;

import static java.nio.charset.StandardCharsets.UTF_16;
import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.FileInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;
import java.util.Locale;
import org.apache.hadoop.conf.Configuration;

/** Where a secret can be kept, other than in the settings: {@code <key>.file} names a file, and so on. */
public enum SecretSource {
    FILE,
    ENV,
    ALIAS;

    private static final int LONGEST_FILE = 1 << 20;

    public String suffix() {
        return "." + name().toLowerCase(Locale.ROOT);
    }

    /** The key without the suffix of a source, if it has one. */
    public static String secretKey(String key) {
        for (SecretSource source : values()) {
            if (key.endsWith(source.suffix())) {
                return key.substring(0, key.length() - source.suffix().length());
            }
        }
        return key;
    }

    /** No failure repeats the name, in whose place a user may have put the secret itself. */
    public String read(String name, Configuration conf) throws IOException {
        String text = switch (this) {
            case FILE -> readFile(name);
            case ENV -> System.getenv(name);
            case ALIAS -> {
                char[] found = conf.getPasswordFromCredentialProviders(name);
                yield found == null ? null : new String(found);
            }
        };
        if (text == null || text.isBlank()) {
            throw new IOException(
                    switch (this) {
                        case FILE -> "the file that it names is empty";
                        case ENV -> "the environment variable that it names is not set, or is empty";
                        case ALIAS -> "no provider in hadoop.security.credential.provider.path has that alias";
                    });
        }
        return text.strip();
    }

    private static String readFile(String name) throws IOException {
        byte[] bytes;
        try (InputStream in = new FileInputStream(name)) {
            bytes = in.readNBytes(LONGEST_FILE + 1);
        } catch (IOException e) {
            throw new IOException("it names no local file that this user can read");
        }
        if (bytes.length > LONGEST_FILE) {
            throw new IOException("the file that it names is larger than 1 MiB");
        }
        boolean wide = bytes.length > 0 && (bytes[0] == (byte) 0xFF || bytes[0] == (byte) 0xFE);
        try {
            String text = (wide ? UTF_16 : UTF_8)
                    .newDecoder()
                    .decode(ByteBuffer.wrap(bytes))
                    .toString();
            return text.startsWith("\uFEFF") ? text.substring(1) : text;
        } catch (CharacterCodingException e) {
            throw new IOException("the file that it names is not UTF-8 text");
        }
    }
}
