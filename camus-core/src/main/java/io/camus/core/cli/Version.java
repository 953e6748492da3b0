package io.camus.core.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.util.Objects;
import org.apache.hadoop.util.VersionInfo;

/** The answer to {@code --version}. */
final class Version {
    private Version() {}

    static String describe() throws IOException {
        // Not from the manifest: "hadoop jar" loads classes from an unpacked copy, whose packages have no version.
        try (InputStream in = Objects.requireNonNull(Version.class.getResourceAsStream("version.txt"))) {
            return "Camus " + new String(in.readAllBytes(), UTF_8).strip() + " (Hadoop " + VersionInfo.getVersion()
                    + ", Java " + System.getProperty("java.version") + ")";
        }
    }
}
