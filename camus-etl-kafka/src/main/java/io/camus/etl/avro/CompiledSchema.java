package io.camus.etl.avro;

import com.linkedin.camus.coders.MessageDecoderException;
import io.camus.etl.time.FieldPath;
import java.io.IOException;
import org.apache.avro.Schema;
import org.apache.avro.generic.GenericData;
import org.apache.avro.generic.GenericDatumReader;
import org.apache.avro.io.DecoderFactory;
import org.jspecify.annotations.Nullable;

/** A writer's schema, ready for the {@link AvroRecords} that compiled it. */
public final class CompiledSchema {
    private final Schema schema;
    private final Shape shape;
    private @Nullable GenericDatumReader<GenericData.Record> reader;

    CompiledSchema(Schema schema, FieldPath wanted) {
        this.schema = schema;
        this.shape = ShapeCompiler.compile(schema, wanted);
    }

    Schema schema() {
        return schema;
    }

    Shape shape() {
        return shape;
    }

    GenericData.Record decode(byte[] payload, int start) {
        if (reader == null) {
            // The fast reader would load the classes that a schema names in its java-class properties.
            reader = new GenericDatumReader<>(schema, schema, new GenericData().setFastReaderEnabled(false));
        }
        try {
            return reader.read(null, DecoderFactory.get().binaryDecoder(payload, start, payload.length - start, null));
        } catch (IOException | RuntimeException e) {
            // Avro's message can quote the record.
            throw new MessageDecoderException("bad Avro record: the Avro library refuses it ("
                    + e.getClass().getSimpleName() + ")");
        }
    }
}
