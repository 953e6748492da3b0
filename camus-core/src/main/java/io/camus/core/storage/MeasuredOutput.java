package io.camus.core.storage;

import java.io.OutputStream;
import java.util.zip.CRC32C;
import java.util.zip.CheckedOutputStream;
import org.apache.hadoop.fs.FSDataOutputStream;

/** A stream into a file that knows the file's size and {@linkplain Checksums checksum}. */
public final class MeasuredOutput extends FSDataOutputStream {
    private final CRC32C checksum;

    public MeasuredOutput(OutputStream file) {
        this(file, new CRC32C());
    }

    private MeasuredOutput(OutputStream file, CRC32C checksum) {
        super(new CheckedOutputStream(file, checksum), null);
        this.checksum = checksum;
    }

    public String checksum() {
        return Checksums.of(checksum);
    }
}
