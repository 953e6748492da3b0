package io.confluent.camus.etl.kafka.coders;

import com.linkedin.camus.coders.CamusWrapper;
import com.linkedin.camus.coders.MessageDecoder;
import com.linkedin.camus.coders.MessageDecoderException;
import com.linkedin.camus.schemaregistry.SchemaNotFoundException;
import io.camus.core.CamusException;
import io.camus.etl.avro.AvroRecords;
import io.camus.etl.avro.CompiledSchema;
import io.camus.etl.registry.RecentlyUsed;
import io.camus.etl.registry.RegistryClient;
import io.camus.etl.settings.DecodeSettings;
import io.camus.etl.settings.RegistryLogin;
import java.nio.ByteBuffer;
import java.util.Properties;
import java.util.function.Supplier;
import org.apache.avro.Schema;
import org.apache.avro.generic.GenericData;

/**
 * Decodes what Confluent's Avro serializer writes: a zero byte, a four-byte schema id and a datum. A record keeps the
 * schema it was written with.
 */
@SuppressWarnings("NullAway.Init") // init sets the fields.
public class AvroMessageDecoder extends MessageDecoder<byte[], GenericData.Record> {
    private static final int PREFIX_BYTES = 1 + Integer.BYTES;
    private static final int MOST_REFUSED_IDS = 10_000;

    private RegistryClient client;
    private AvroRecords records;
    private RecentlyUsed<Integer, CompiledSchema> schemas;
    // Apart from the schemas, so that a flood of stray ids does not push those out.
    private RecentlyUsed<Integer, Supplier<RuntimeException>> refusals;

    @Override
    public void init(Properties props, String topicName) {
        super.init(props, topicName);
        client = new RegistryClient(
                DecodeSettings.REGISTRY_URL
                        .from(props)
                        .orElseThrow(() -> CamusException.usage(DecodeSettings.REGISTRY_URL.key()
                                + " is not set, and the Avro decoder needs it. Set it, such as to http://registry:8081, or set"
                                + " camus.message.decoder.class to another decoder, such as"
                                + " com.linkedin.camus.etl.kafka.coders.JsonStringMessageDecoder.")),
                RegistryLogin.of(setting -> setting.from(props)));
        records = new AvroRecords(props);
        schemas = new RecentlyUsed<>(DecodeSettings.MAX_SCHEMAS.from(props));
        refusals = new RecentlyUsed<>(MOST_REFUSED_IDS);
    }

    @Override
    public CamusWrapper<GenericData.Record> decode(byte[] payload) {
        if (payload.length < PREFIX_BYTES || payload[0] != 0) {
            throw new MessageDecoderException(
                    "not Confluent Avro: the payload does not begin with a zero byte and a schema id");
        }
        int id = ByteBuffer.wrap(payload).getInt(1);
        CompiledSchema schema = schemas.get(id);
        return records.read(schema == null ? load(id) : schema, payload, PREFIX_BYTES);
    }

    private CompiledSchema load(int id) {
        Supplier<RuntimeException> refusal = refusals.get(id);
        if (refusal != null) {
            throw refusal.get();
        }
        try {
            CompiledSchema schema = records.compile(fetchRecordSchema(id));
            schemas.put(id, schema);
            return schema;
        } catch (SchemaNotFoundException e) {
            String reason = String.valueOf(e.getMessage());
            refusals.put(id, () -> new SchemaNotFoundException(reason));
            throw e;
        } catch (MessageDecoderException e) {
            String reason = String.valueOf(e.getMessage());
            refusals.put(id, () -> new MessageDecoderException(reason));
            throw e;
        }
    }

    private Schema fetchRecordSchema(int id) {
        // No registry gives out such an id, and some answer it with an error that would pass for an outage.
        if (id < 0) {
            throw new MessageDecoderException("not Confluent Avro: the schema id is negative");
        }
        Schema schema = client.fetch(id);
        if (schema.getType() != Schema.Type.RECORD) {
            throw new MessageDecoderException("not an Avro record: schema " + id + " is of type "
                    + schema.getType().getName());
        }
        return schema;
    }
}
