package io.camus.etl.wire;

import com.linkedin.camus.coders.CamusWrapper;
import io.camus.etl.avro.AvroRecords;
import io.camus.etl.json.JsonToAvro;
import io.camus.etl.registry.RegisteredSchema;
import java.util.List;
import org.apache.avro.Schema;
import org.apache.avro.generic.GenericData;

/** JSON text under a JSON Schema. */
final class JsonFormat implements Format {
    private final JsonToAvro json;
    private final Sink sink;

    JsonFormat(RegisteredSchema schema, Sinks sinks) {
        json = JsonToAvro.of(schema);
        sink = sinks.apply(json.schema());
    }

    @Override
    public CamusWrapper<GenericData.Record> read(byte[] prefix, int idEnd, byte[] payload) {
        return AvroRecords.withoutZeroTime(
                sink.read(json.toDatum(payload, Framing.dataStart(prefix, idEnd, payload)), 0));
    }

    @Override
    public List<Schema> schemas() {
        return List.of(json.schema());
    }
}
