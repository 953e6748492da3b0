package io.camus.formats.wire;

import com.linkedin.camus.coders.CamusWrapper;
import io.camus.formats.json.JsonToAvro;
import io.camus.formats.schema.RegisteredSchema;
import java.util.List;
import org.apache.avro.Schema;
import org.apache.avro.generic.GenericData;

/** JSON text under a JSON Schema. */
final class JsonWireReader implements WireReader {
    private static final long PARSER_BYTES = 32 << 10;

    private final JsonToAvro json;
    private final Sink sink;

    JsonWireReader(RegisteredSchema schema, Sinks sinks) {
        json = JsonToAvro.of(schema);
        sink = sinks.apply(json.schema());
    }

    @Override
    public CamusWrapper<GenericData.Record> read(byte[] prefix, int idEnd, byte[] payload) {
        return sink.read(json.toDatum(payload, SchemaIdPrefix.dataStart(prefix, idEnd, payload)), 0);
    }

    @Override
    public List<Schema> schemas() {
        return List.of(json.schema());
    }

    /** Its parser has buffers, and a table of the names that it has met. */
    @Override
    public long heapBytes() {
        return PARSER_BYTES + WireReader.super.heapBytes() * 3 / 2;
    }
}
