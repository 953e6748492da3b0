package io.camus.formats.avro;

import com.linkedin.camus.coders.MessageDecoderException;
import io.camus.formats.field.FieldPath;
import io.camus.formats.schema.AvroSchemas;
import io.camus.formats.schema.ValueWrapperSchema;
import java.io.IOException;
import java.util.List;
import org.apache.avro.Schema;
import org.apache.avro.generic.GenericData;
import org.apache.avro.generic.GenericDatumReader;
import org.apache.avro.io.DecoderFactory;
import org.jspecify.annotations.Nullable;

/** A writer's schema, ready for the {@link AvroRecordDecoder} that compiled it. */
public final class CompiledSchema {
    /** The fields by which to know Debezium's events for a row, a logical message and a change of a table's schema. */
    private static final List<List<String>> CHANGE_EVENTS =
            List.of(List.of("source", "op", "after"), List.of("source", "op", "message"), List.of("source", "ddl"));

    private final Schema schema;
    private final DatumShape shape;
    private final boolean leadsIntoValues;
    private final boolean hasUnlistedFields;
    private final boolean isChangeEvent;
    private @Nullable GenericDatumReader<GenericData.Record> reader;

    CompiledSchema(Schema schema, FieldPath wanted) {
        this.schema = schema;
        DatumShapeCompiler compiler = new DatumShapeCompiler();
        this.shape = compiler.shapeOf(schema, wanted);
        this.leadsIntoValues = compiler.leadsIntoValues();
        this.hasUnlistedFields = compiler.leadsIntoJson() || ValueWrapperSchema.is(schema);
        this.isChangeEvent = schema.getType() == Schema.Type.RECORD
                && CHANGE_EVENTS.stream()
                        .anyMatch(names -> names.stream().allMatch(name -> schema.getField(name) != null));
    }

    /** Whether it is one of the events that Debezium gives a source. */
    boolean isChangeEvent() {
        return isChangeEvent;
    }

    /** Whether it stands for JSON that may have other fields than the schema lists. */
    boolean hasUnlistedFields() {
        return hasUnlistedFields;
    }

    /** Whether a wanted field may lie where only the decoded record shows it. */
    boolean leadsIntoValues() {
        return leadsIntoValues;
    }

    Schema schema() {
        return schema;
    }

    DatumShape shape() {
        return shape;
    }

    GenericData.Record decode(byte[] payload, int start) {
        if (reader == null) {

            reader = new GenericDatumReader<>(schema, schema, AvroSchemas.plainData());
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
