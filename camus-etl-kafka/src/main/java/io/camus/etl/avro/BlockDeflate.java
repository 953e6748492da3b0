package io.camus.etl.avro;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.util.zip.Deflater;
import java.util.zip.DeflaterOutputStream;
import org.apache.avro.file.Codec;
import org.apache.avro.file.CodecFactory;
import org.apache.avro.file.DeflateCodec;

/**
 * Avro's deflate codec, holding native memory only while it compresses a block. Avro's own keeps a quarter of a megabyte
 * per file, open or closed, until the garbage collector finds it.
 */
final class BlockDeflate extends CodecFactory {
    private static final int BUFFER_BYTES = 16 * 1024;

    private final int level;

    BlockDeflate(int level) {
        this.level = level;
    }

    @Override
    protected Codec createInstance() {
        return new DeflateCodec(level) {
            @Override
            public ByteBuffer compress(ByteBuffer block) throws IOException {
                ByteArrayOutputStream compressed = new ByteArrayOutputStream(BUFFER_BYTES);
                Deflater deflater = new Deflater(level, true);
                try (OutputStream out = new DeflaterOutputStream(compressed, deflater, BUFFER_BYTES)) {
                    out.write(block.array(), block.arrayOffset() + block.position(), block.remaining());
                } finally {
                    deflater.end();
                }
                return ByteBuffer.wrap(compressed.toByteArray());
            }
        };
    }
}
