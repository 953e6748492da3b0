package io.camus.formats.wire;

import com.linkedin.camus.coders.CamusWrapper;
import io.camus.formats.schema.SchemaFootprint;
import java.util.List;
import java.util.function.Function;
import org.apache.avro.Schema;
import org.apache.avro.generic.GenericData;

/** Reads the records of one registered schema. */
interface WireReader {
    /** Takes the Avro datums of one record schema. */
    interface Sink {
        CamusWrapper<GenericData.Record> read(byte[] datum, int start);
    }

    /** Gives the sink for a record schema. */
    interface Sinks extends Function<Schema, Sink> {}

    /** Reads a record. Its prefix is the payload itself, or the header's value. */
    CamusWrapper<GenericData.Record> read(byte[] prefix, int idEnd, byte[] payload);

    /** The schemas of all the records that it can give. */
    List<Schema> schemas();

    /** About how much of the heap it takes. */
    default long heapBytes() {
        return schemas().stream().mapToLong(SchemaFootprint::of).sum();
    }
}
