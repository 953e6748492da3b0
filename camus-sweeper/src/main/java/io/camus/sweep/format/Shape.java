package io.camus.sweep.format;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.camus.core.parquet.MisfitException;
import io.camus.sweep.settings.SweepSettings;
import java.io.IOException;
import java.io.InputStream;
import java.util.Arrays;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;

/**
 * The format that a group of input files share, and that their records are written in again.
 *
 * @param schema the Avro schema, also of Parquet; a sequence file's key and value classes, with a space between; a text's delimiter
 * @param codec an Avro or Parquet codec's name, a Hadoop codec's class or a text's file extension; empty for none
 */
public record Shape(Kind kind, String schema, String codec) {
    /** A file format. */
    public enum Kind {
        AVRO,
        PARQUET,
        TEXT,
        SEQUENCE
    }

    /** Looks at a file's header, and gives the shape it is swept into. Throws if there is none. */
    public static Shape of(Path file, Configuration conf) throws IOException {
        Shape stored = switch (kindOf(file, conf)) {
            case AVRO -> AvroFormat.shapeOf(file, conf);
            case PARQUET -> ParquetFormat.shapeOf(file, conf);
            case SEQUENCE -> SequenceFormat.shapeOf(file, conf);
            case TEXT -> TextFormat.shapeOf(file, conf);
        };
        if (stored.kind == Kind.PARQUET || !SweepSettings.TO_PARQUET.from(conf)) {
            return stored;
        }
        String wayOut = ". Set " + SweepSettings.TO_PARQUET.key() + ".<topic>=false";
        if (stored.kind != Kind.AVRO) {
            throw new IOException("it has no schema, so it can't become Parquet" + wayOut);
        }
        try {
            return ParquetFormat.converted(stored);
        } catch (MisfitException e) {
            throw new IOException(e.getMessage() + wayOut);
        }
    }

    static Kind kindOf(Path file, Configuration conf) throws IOException {
        byte[] magic;
        try (InputStream in = file.getFileSystem(conf).open(file)) {
            magic = in.readNBytes(4);
        }
        if (file.getName().endsWith(".avro") || Arrays.equals(magic, org.apache.avro.file.DataFileConstants.MAGIC)) {
            return Kind.AVRO;
        } else if (file.getName().endsWith(ParquetFormat.EXTENSION)) {
            // By its name alone: a line of text may well begin with PAR1.
            return Kind.PARQUET;
        } else if (magic.length == 4
                && new String(magic, 0, 3, UTF_8).equals("SEQ")
                && magic[3] < ' '
                && magic[3] != '\n') {
            return Kind.SEQUENCE;
        }
        return Kind.TEXT;
    }

    /** A reader and writer of this shape, for one thread. */
    public Format open(Configuration conf) {
        return switch (kind) {
            case AVRO -> new AvroFormat(this, conf);
            case PARQUET -> new ParquetFormat(this, conf);
            case TEXT -> new TextFormat(this, conf);
            case SEQUENCE -> new SequenceFormat(this, conf);
        };
    }
}
