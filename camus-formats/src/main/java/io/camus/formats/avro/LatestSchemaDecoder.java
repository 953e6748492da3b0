package io.camus.formats.avro;

import com.linkedin.camus.coders.CamusWrapper;
import com.linkedin.camus.coders.MessageDecoderException;
import io.camus.formats.record.InspectedRecord;
import io.camus.formats.schema.AvroSchemas;
import io.camus.formats.schema.DatumConversion;
import io.camus.formats.schema.FieldDefaults;
import io.camus.formats.schema.SchemaCache;
import java.io.IOException;
import java.util.Optional;
import java.util.function.Function;
import org.apache.avro.Schema;
import org.apache.avro.generic.GenericData;

/** Reads datums into a topic's latest schema, except where that would lose part of them. Not thread-safe. */
public final class LatestSchemaDecoder {
    /** @param converted empty if records keep the schema they were written with */
    private record Route(CompiledSchema written, Optional<Converted> converted, boolean isLatest) {}

    private record Converted(DatumConversion conversion, CompiledSchema schema) {}

    private final Schema latest;
    private final AvroRecordDecoder records;
    private final Function<Schema, Route> routes;

    /** Remembers how to convert at most so many schemas. */
    public LatestSchemaDecoder(Schema latest, AvroRecordDecoder records, int mostSchemas) {
        this.latest = latest;
        this.records = records;
        routes = SchemaCache.remembering(mostSchemas, this::route);
    }

    public Schema latest() {
        return latest;
    }

    /** Reads the datum that runs from {@code start} to the end. Its time is the one written, never a default. */
    public CamusWrapper<GenericData.Record> read(Schema writer, byte[] payload, int start) {
        Route route = routes.apply(writer);
        CamusWrapper<GenericData.Record> written = records.read(route.written(), payload, start);
        if (route.converted().isEmpty()) {
            return route.isLatest() ? written : InspectedRecord.remark(written, InspectedRecord.Remark.KEPT_OWN_SCHEMA);
        }
        Converted target = route.converted().get();
        try {
            byte[] converted = target.conversion().apply(payload, start, payload.length - start);
            EncodedAvro record = new EncodedAvro(
                    target.schema(),
                    converted,
                    0,
                    written.getTimestamp(),
                    CamusWrapper.serverOf(written),
                    CamusWrapper.serviceOf(written));
            record.inherit(written);
            return record;
        } catch (IOException e) {
            throw new MessageDecoderException("bad Avro record: it can't be converted to the latest schema", e);
        }
    }

    private Route route(Schema writer) {

        if (writer.getType() != Schema.Type.RECORD) {
            throw new MessageDecoderException("not an Avro record: its schema is of type "
                    + writer.getType().getName());
        }
        boolean isLatest = writer.equals(latest);
        return new Route(records.compile(writer), isLatest ? Optional.empty() : convert(writer), isLatest);
    }

    private Optional<Converted> convert(Schema writer) {
        return AvroSchemas.branches(latest).stream()
                .flatMap(branch -> DatumConversion.between(writer, branch)
                        .map(conversion ->
                                new Converted(conversion, records.compile(FieldDefaults.carry(writer, branch))))
                        .stream())
                .findFirst();
    }
}
