package io.camus.formats.avro;

import com.linkedin.camus.coders.CamusWrapper;
import io.camus.formats.file.InputFile;
import io.camus.formats.file.StreamFileWriter;
import io.camus.formats.schema.HeaderSchema;
import java.io.IOException;
import java.io.OutputStream;
import org.apache.avro.Schema;
import org.apache.avro.file.CodecFactory;
import org.apache.avro.file.DataFileWriter;
import org.apache.avro.generic.GenericDatumWriter;

/** Writes records of one schema to one Avro container file. */
final class AvroFileWriter extends StreamFileWriter {
    private final DataFileWriter<Object> container = new DataFileWriter<>(new GenericDatumWriter<>());
    private final DatumEncoder encoder;
    private final Schema header;
    private Schema schema;

    AvroFileWriter(OutputStream target, Schema schema, DatumEncoder encoder, CodecFactory codec, int blockBytes)
            throws IOException {
        super(target);
        this.schema = schema;
        this.header = HeaderSchema.of(schema);
        this.encoder = encoder;
        container.setCodec(codec).setSyncInterval(blockBytes).setFlushOnEveryBlock(false);
        container.create(header, file);
    }

    @Override
    public void write(CamusWrapper<?> record) throws IOException {
        schema = DatumEncoder.requireSchema(record, schema);
        container.appendEncoded(encoder.encode(record, schema));
    }

    @Override
    public boolean tryAppend(InputFile input) throws IOException {
        try (AvroBlockReader reader = AvroBlockReader.open(input)) {
            boolean fits = reader.getSchema().equals(header);
            if (fits) {
                // Blocks in another codec are recompressed, but not decoded.
                container.appendAllFrom(reader, false);
            }
            return fits;
        }
    }

    @Override
    protected void finish() throws IOException {
        container.close();
    }
}
