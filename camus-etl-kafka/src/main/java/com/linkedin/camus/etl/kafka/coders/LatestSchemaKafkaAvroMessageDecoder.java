package com.linkedin.camus.etl.kafka.coders;

import com.linkedin.camus.coders.CamusWrapper;
import io.camus.etl.avro.AvroJson;
import io.camus.etl.avro.LatestRecords;
import org.apache.avro.generic.GenericData;

/** Skips four bytes, and reads the rest as Avro JSON of the topic's latest schema. */
public class LatestSchemaKafkaAvroMessageDecoder extends KafkaAvroMessageDecoder {
    private static final int SKIPPED_BYTES = 4;

    private final AvroJson json = new AvroJson();

    @Override
    public CamusWrapper<GenericData.Record> decode(byte[] payload) {
        LatestRecords records = recordsOf(this);
        return records.read(records.latest(), json.toBinary(json.parse(payload, SKIPPED_BYTES), records.latest()), 0);
    }
}
