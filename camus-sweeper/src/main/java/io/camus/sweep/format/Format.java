package io.camus.sweep.format;

import io.camus.formats.schema.ValueDigest;
import java.io.Closeable;
import java.io.IOException;
import java.io.InterruptedIOException;
import org.apache.hadoop.fs.Path;
import org.jspecify.annotations.Nullable;

/** Reads and writes the files of one {@link Shape}. In between, a record is the bytes that the shape stores. */
public interface Format {
    /** A record that is being read. It is valid only until the next. */
    interface Item {
        byte[] bytes() throws IOException;

        /** Its content, as an Avro value or a tree of JSON; null if it has no fields to look into. */
        @Nullable
        Object content() throws IOException;

        /** The {@linkplain ValueDigest digest} of its values as its file has them, before any conversion. */
        default long digest() throws IOException {
            byte[] bytes = bytes();
            return ValueDigest.ofBytes(bytes, 0, bytes.length);
        }

        /** What it has besides its content. */
        default byte[] label() {
            return new byte[0];
        }
    }

    /** Takes the records of a file, in order. */
    interface Visitor {
        void visit(Item item) throws IOException, InterruptedException;
    }

    /** An output file. */
    interface Sink extends Closeable {
        void write(byte[] bytes) throws IOException;

        /** Adds a whole file without decoding it, if it can, and says whether it did. */
        default boolean copy(Path file) throws IOException {
            return false;
        }
    }

    String extension();

    /** Reads a file to its end, and gives the number of its records. Throws if it is damaged or cut short. */
    long read(Path file, Visitor visitor) throws IOException, InterruptedException;

    /** The same outside a task, where a failure names the file. */
    default long scan(Path file, Visitor visitor) throws IOException {
        try {
            return read(file, visitor);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new InterruptedIOException("Interrupted while reading " + file);
        } catch (IOException | RuntimeException e) {
            throw new IOException(file + " can't be read", e);
        }
    }

    Sink create(Path file) throws IOException;
}
