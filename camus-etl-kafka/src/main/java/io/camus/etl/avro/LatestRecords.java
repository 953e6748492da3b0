package io.camus.etl.avro;

import com.linkedin.camus.coders.CamusWrapper;
import com.linkedin.camus.coders.MessageDecoderException;
import com.linkedin.camus.schemaregistry.SchemaRegistry;
import io.camus.etl.registry.RecentlyUsed;
import io.camus.etl.registry.Registries;
import io.camus.etl.settings.DecodeSettings;
import java.io.IOException;
import java.util.Optional;
import java.util.Properties;
import org.apache.avro.Schema;
import org.apache.avro.generic.GenericData;
import org.apache.avro.generic.GenericDatumReader;
import org.apache.avro.io.DecoderFactory;
import org.jspecify.annotations.Nullable;

/** Reads datums into a topic's latest schema, except where that would lose part of them. Not thread-safe. */
public final class LatestRecords {
    /** @param converter null if records keep the schema they were written with */
    private record Route(CompiledSchema written, @Nullable GenericDatumReader<GenericData.Record> converter) {}

    private final Schema latest;
    private final AvroRecords records;
    private final RecentlyUsed<Schema, Route> routes;

    public LatestRecords(Properties settings, SchemaRegistry<Schema> registry, String topic) {
        this(
                settings,
                Optional.ofNullable(registry.getLatestSchemaByTopic(topic).getSchema())
                        .orElseThrow(() -> Registries.unknownTopic(topic)));
    }

    public LatestRecords(Properties settings, Schema latest) {
        this.latest = latest;
        records = new AvroRecords(settings);
        routes = new RecentlyUsed<>(DecodeSettings.MAX_SCHEMAS.from(settings));
    }

    public Schema latest() {
        return latest;
    }

    /** Reads the datum that runs from {@code start} to the end. Its time is the one written, never a default. */
    public CamusWrapper<GenericData.Record> read(Schema writer, byte[] payload, int start) {
        Route route = route(writer);
        CamusWrapper<GenericData.Record> written = records.read(route.written(), payload, start);
        if (route.converter() == null) {
            return written;
        }
        try {
            GenericData.Record converted = route.converter()
                    .read(null, DecoderFactory.get().binaryDecoder(payload, start, payload.length - start, null));
            return new CamusWrapper<>(
                    converted, written.getTimestamp(), CamusWrapper.serverOf(written), CamusWrapper.serviceOf(written));
        } catch (IOException | RuntimeException e) {
            // The datum is sound, so the fault is the latest schema's, such as a default of the wrong type.
            return written;
        }
    }

    private Route route(Schema writer) {
        Route route = routes.get(writer);
        if (route == null) {
            if (writer.getType() != Schema.Type.RECORD) {
                throw new MessageDecoderException("not an Avro record: its schema is of type "
                        + writer.getType().getName());
            }
            boolean converts = !writer.equals(latest) && Lossless.converts(writer, latest);
            route = new Route(
                    records.compile(writer),
                    converts
                            ? new GenericDatumReader<>(writer, latest, new GenericData().setFastReaderEnabled(false))
                            : null);
            routes.put(writer, route);
        }
        return route;
    }
}
