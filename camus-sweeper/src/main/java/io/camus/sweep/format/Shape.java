package io.camus.sweep.format;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.util.Arrays;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;

/**
 * The format that a group of input files share, and that their records are written in again.
 *
 * @param schema the Avro schema; a sequence file's key and value classes, with a space between; a text's delimiter
 * @param codec an Avro codec's name, a Hadoop codec's class or a text's file extension; empty for none
 */
public record Shape(Kind kind, String schema, String codec) {
    /** A file format. */
    public enum Kind {
        AVRO,
        TEXT,
        SEQUENCE
    }

    /** Looks at a file's header. Throws if it is of no format that can be swept. */
    public static Shape of(Path file, Configuration conf) throws IOException {
        byte[] magic;
        try (InputStream in = file.getFileSystem(conf).open(file)) {
            magic = in.readNBytes(4);
        }
        if (file.getName().endsWith(".avro") || Arrays.equals(magic, org.apache.avro.file.DataFileConstants.MAGIC)) {
            return AvroFormat.shapeOf(file, conf);
        } else if (magic.length == 4
                && new String(magic, 0, 3, UTF_8).equals("SEQ")
                && magic[3] < ' '
                && magic[3] != '\n') {
            return SequenceFormat.shapeOf(file, conf);
        }
        return TextFormat.shapeOf(file, conf);
    }

    /** A reader and writer of this shape, for one thread. */
    public Format open(Configuration conf) {
        return switch (kind) {
            case AVRO -> new AvroFormat(this, conf);
            case TEXT -> new TextFormat(this, conf);
            case SEQUENCE -> new SequenceFormat(this, conf);
        };
    }
}
