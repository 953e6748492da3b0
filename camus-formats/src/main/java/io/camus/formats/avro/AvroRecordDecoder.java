package io.camus.formats.avro;

import com.linkedin.camus.coders.CamusWrapper;
import io.camus.formats.field.FieldPath;
import io.camus.formats.schema.AvroSchemas;
import io.camus.formats.time.EventTimeRule;
import io.camus.formats.time.TimeParser;
import java.util.List;
import java.util.stream.Stream;
import org.apache.avro.Schema;
import org.apache.avro.generic.GenericData;
import org.apache.avro.generic.GenericRecord;
import org.joda.time.DateTimeZone;
import org.jspecify.annotations.Nullable;

/** Checks Avro datums, and picks out their event time and origin in the same pass. Not thread-safe. */
public final class AvroRecordDecoder {

    private static final String TIMESTAMP = "timestamp";

    private final AvroTimeFinder times;
    private final FieldPath wanted;
    private final DatumWalker walker;

    public AvroRecordDecoder(EventTimeRule eventTime) {
        times = new AvroTimeFinder(eventTime);
        // The two origin fields have the ranks after the time fields.
        List<String> paths = Stream.concat(times.fields().stream(), Stream.of("header.server", "header.service"))
                .toList();
        wanted = FieldPath.of(paths);

        walker = new DatumWalker(paths.size());
    }

    /** Prepares a record schema. */
    public CompiledSchema compile(Schema schema) {
        return new CompiledSchema(schema, wanted);
    }

    /** Reads the datum that runs from {@code start} to the end of the payload. No failure quotes the payload. */
    public CamusWrapper<GenericData.Record> read(CompiledSchema schema, byte[] payload, int start) {
        walker.check(schema.shape(), payload, start);
        int serverRank = times.fields().size();
        EncodedAvro record = new EncodedAvro(
                schema,
                payload,
                start,
                times.find(walker, schema, payload, start),
                findText(serverRank),
                findText(serverRank + 1));
        times.explain(record);
        return record;
    }

    /** The time of a decoded record, by no settings: the long {@code header.time}, else the long {@code timestamp}. */
    public static long timeOf(GenericRecord record) {
        long time = record.hasField("header") && record.get("header") instanceof GenericRecord header
                ? timeIn(header, "time")
                : CamusWrapper.NO_TIMESTAMP;
        return time == CamusWrapper.NO_TIMESTAMP ? timeIn(record, TIMESTAMP) : time;
    }

    private static long timeIn(GenericRecord record, String field) {
        if (!record.hasField(field) || !(record.get(field) instanceof Long count)) {
            return CamusWrapper.NO_TIMESTAMP;
        }
        return new TimeParser(DateTimeZone.UTC)
                .parse(
                        count,
                        AvroSchemas.branchOf(record.getSchema().getField(field).schema(), count));
    }

    private @Nullable String findText(int rank) {
        Schema type = walker.seek(rank);
        return type != null && type.getType() == Schema.Type.STRING ? walker.readString() : null;
    }
}
