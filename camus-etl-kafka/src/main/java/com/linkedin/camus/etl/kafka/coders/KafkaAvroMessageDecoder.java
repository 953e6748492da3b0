package com.linkedin.camus.etl.kafka.coders;

import com.linkedin.camus.coders.CamusWrapper;
import com.linkedin.camus.coders.Message;
import com.linkedin.camus.coders.MessageDecoder;
import com.linkedin.camus.coders.MessageDecoderException;
import com.linkedin.camus.schemaregistry.SchemaRegistry;
import io.camus.etl.registry.SchemaRegistries;
import io.camus.etl.settings.DecodeSettings;
import io.camus.formats.avro.AvroRecordDecoder;
import io.camus.formats.avro.LatestSchemaDecoder;
import java.nio.ByteBuffer;
import java.util.Objects;
import java.util.Optional;
import java.util.Properties;
import org.apache.avro.Schema;
import org.apache.avro.generic.GenericData;
import org.apache.avro.generic.GenericRecord;
import org.apache.avro.io.DecoderFactory;
import org.jspecify.annotations.Nullable;

/**
 * Decodes a zero byte, a four-byte schema id and a datum, with the schemas of a {@link SchemaRegistry}. A record is
 * converted to the topic's latest schema, unless that would lose part of it.
 */
@SuppressWarnings("NullAway.Init") // init sets the fields.
public class KafkaAvroMessageDecoder extends MessageDecoder<Message, GenericData.Record> {
    private static final int PREFIX_BYTES = 1 + Integer.BYTES;

    protected SchemaRegistry<Schema> registry;

    /** For subclasses that decode by themselves. */
    protected DecoderFactory decoderFactory = DecoderFactory.get();

    private LatestSchemaDecoder records;

    @Override
    public void init(Properties props, String topicName) {
        super.init(props, topicName);
        registry = ConfiguredRegistry.open(props);
        Schema latest = Optional.ofNullable(
                        registry.getLatestSchemaByTopic(topicName).getSchema())
                .orElseThrow(() -> SchemaRegistries.unknownTopic(topicName));
        records = new LatestSchemaDecoder(
                latest, new AvroRecordDecoder(DecodeSettings.eventTime(props)), DecodeSettings.MAX_SCHEMAS.from(props));
    }

    @Override
    public CamusWrapper<GenericData.Record> decode(Message message) {
        return decode(message.getPayload());
    }

    /** Decodes a bare payload. A subclass may override this method or the other. */
    public CamusWrapper<GenericData.Record> decode(byte[] payload) {
        if (payload.length < PREFIX_BYTES || payload[0] != 0) {
            throw new MessageDecoderException(
                    "not Camus Avro: the payload does not begin with a zero byte and a schema id");
        }
        int id = ByteBuffer.wrap(payload).getInt(1);
        return records.read(registry.getSchemaByID(topicName, Integer.toString(id)), payload, PREFIX_BYTES);
    }

    /** Not an accessor, which could clash with a method of an existing subclass. */
    static LatestSchemaDecoder recordsOf(KafkaAvroMessageDecoder decoder) {
        return decoder.records;
    }

    /** A record whose time is the long {@code header.time} or {@code timestamp}, and whose origin is in its header. */
    public static class CamusAvroWrapper extends CamusWrapper<GenericData.Record> {
        public CamusAvroWrapper(GenericData.Record record) {
            super(
                    record,
                    AvroRecordDecoder.timeOf(record),
                    fromHeader(record, "server"),
                    fromHeader(record, "service"));
        }

        private static @Nullable String fromHeader(GenericRecord record, String name) {
            return record.hasField("header")
                            && record.get("header") instanceof GenericRecord header
                            && header.hasField(name)
                    ? Objects.toString(header.get(name), null)
                    : null;
        }
    }
}
