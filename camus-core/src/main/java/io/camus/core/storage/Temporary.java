package io.camus.core.storage;

import java.util.UUID;
import org.apache.hadoop.fs.Path;

/** The name under which a file is written before it appears, whole, under its own. */
final class Temporary {
    private Temporary() {}

    /** The name starts as the file's own does, so whatever tidies the one by its prefix also tidies the other. */
    static Path beside(Path file) {
        return file.suffix("." + UUID.randomUUID() + ".tmp");
    }
}
