package io.camus.formats.avro;

import io.camus.formats.file.InputFile;
import java.io.IOException;
import java.nio.ByteBuffer;
import org.apache.avro.file.DataFileReader;
import org.apache.avro.file.SeekableInput;
import org.apache.avro.generic.GenericData;
import org.apache.avro.generic.GenericDatumReader;
import org.apache.hadoop.fs.FSDataInputStream;
import org.apache.hadoop.io.IOUtils;

/** Gives the blocks of an Avro container file, and knows where the last whole one ended. */
final class AvroBlockReader extends DataFileReader<Object> {
    private final long length;

    private AvroBlockReader(Input in) throws IOException {
        // Avro's shared data model would keep a reader for every schema that it has met.
        super(in, new GenericDatumReader<>(null, null, new GenericData()));
        this.length = in.length();
    }

    static AvroBlockReader open(InputFile file) throws IOException {
        Input in = new Input(file.length(), file.open());
        try {
            return new AvroBlockReader(in);
        } catch (IOException | RuntimeException e) {
            IOUtils.closeStream(in);
            throw e;
        }
    }

    @Override
    public ByteBuffer nextBlock() throws IOException {
        ByteBuffer block = super.nextBlock();
        blockFinished();
        return block;
    }

    /** To be asked after the last block: Avro takes a file that ends inside a block for one that ends there. */
    boolean isCutShort() {
        return previousSync() != length;
    }

    /** Hadoop has such a class, but under {@code hadoop jar} it would link to Hadoop's own Avro. */
    private record Input(long length, FSDataInputStream in) implements SeekableInput {
        @Override
        public void seek(long position) throws IOException {
            in.seek(position);
        }

        @Override
        public long tell() throws IOException {
            return in.getPos();
        }

        @Override
        public int read(byte[] target, int offset, int count) throws IOException {
            return in.read(target, offset, count);
        }

        @Override
        public void close() throws IOException {
            in.close();
        }
    }
}
