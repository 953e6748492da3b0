package com.linkedin.camus.etl.kafka.coders;

import com.linkedin.camus.coders.CamusWrapper;
import com.linkedin.camus.coders.Message;
import com.linkedin.camus.coders.MessageDecoder;
import com.linkedin.camus.coders.MessageHeader;
import io.camus.api.ReadsTombstones;
import java.nio.ByteBuffer;
import java.time.Instant;
import org.apache.avro.Schema;
import org.apache.avro.SchemaBuilder;
import org.apache.avro.generic.GenericData;
import org.jspecify.annotations.Nullable;

/** Keeps any Kafka record whole, as an Avro record, and places it by its Kafka timestamp. */
public class ArchiveMessageDecoder extends MessageDecoder<Message, GenericData.Record> implements ReadsTombstones {
    private static final long START_OF_9999 =
            Instant.parse("9999-01-01T00:00:00Z").toEpochMilli();
    private static final Schema HEADER = SchemaBuilder.record("io.camus.ArchivedHeader")
            .fields()
            .requiredString("key")
            .optionalBytes("value")
            .endRecord();
    private static final Schema SCHEMA = SchemaBuilder.record("io.camus.Archived")
            .fields()
            .requiredString("topic")
            .requiredInt("partition")
            .requiredLong("offset")
            .requiredLong("timestamp")
            .optionalBytes("key")
            .optionalBytes("value")
            .name("headers")
            .type()
            .array()
            .items(HEADER)
            .noDefault()
            .endRecord();

    @Override
    public CamusWrapper<GenericData.Record> decode(Message message) {
        long time = message.getTimestamp();
        GenericData.Record record = new GenericData.Record(SCHEMA);
        record.put("topic", message.getTopic());
        record.put("partition", message.getPartition());
        record.put("offset", message.getOffset());
        record.put("timestamp", time);
        record.put("key", wrap(message.getKey()));
        record.put("value", message.isTombstone() ? null : wrap(message.getPayload()));
        record.put(
                "headers",
                message.getHeaders().stream().map(ArchiveMessageDecoder::header).toList());
        // An archive refuses nothing, so a time that no directory can have goes to 1970.
        return new CamusWrapper<>(record, time < 0 || time >= START_OF_9999 ? 0 : time);
    }

    private static GenericData.Record header(MessageHeader header) {
        GenericData.Record record = new GenericData.Record(HEADER);
        record.put("key", header.getKey());
        record.put("value", wrap(header.getValue()));
        return record;
    }

    private static @Nullable ByteBuffer wrap(byte @Nullable [] bytes) {
        return bytes == null ? null : ByteBuffer.wrap(bytes);
    }
}
