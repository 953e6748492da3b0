package io.camus.formats.schema;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import org.apache.avro.Schema;
import org.apache.avro.generic.GenericDatumReader;
import org.apache.avro.generic.GenericDatumWriter;
import org.apache.avro.io.DecoderFactory;
import org.apache.avro.io.EncoderFactory;

/** Schemas and records, written as JSON with single quotes. */
final class Samples {
    private Samples() {}

    /** A record named R, of some fields. */
    static Schema record(String fields) {
        return AvroSchemas.parse(("{'type':'record','name':'R','fields':[" + fields + "]}").replace('\'', '"'));
    }

    /** A record with the one field f. PAID and CANCELLED stand for two records of one short name and shape. */
    static Schema holding(String type) {
        return record("{'name':'f','type':"
                + type.replace("PAID", event("paid")).replace("CANCELLED", event("cancelled")) + "}");
    }

    private static String event(String namespace) {
        return "{'type':'record','name':'Event','namespace':'" + namespace + "','fields':[{'name':'n','type':'int'}]}";
    }

    static byte[] datum(Schema schema, String json) throws IOException {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        Object value = new GenericDatumReader<>(schema)
                .read(null, DecoderFactory.get().jsonDecoder(schema, json.replace('\'', '"')));
        new GenericDatumWriter<>(schema).write(value, EncoderFactory.get().directBinaryEncoder(bytes, null));
        return bytes.toByteArray();
    }
}
