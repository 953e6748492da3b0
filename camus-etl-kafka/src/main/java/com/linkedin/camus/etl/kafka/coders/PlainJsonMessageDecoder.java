package com.linkedin.camus.etl.kafka.coders;

import com.linkedin.camus.coders.CamusWrapper;
import com.linkedin.camus.coders.MessageDecoder;
import io.camus.etl.registry.RegistryClient;
import io.camus.etl.registry.SchemaFile;
import io.camus.etl.registry.SchemaRegistries;
import io.camus.etl.settings.DecodeSettings;
import io.camus.formats.avro.AvroRecordDecoder;
import io.camus.formats.avro.CompiledSchema;
import io.camus.formats.json.JsonToAvro;
import java.util.Properties;
import org.apache.avro.generic.GenericData;

/** Turns ordinary JSON into Avro records, by the schema in a file or else by the latest one of the topic's subject. */
@SuppressWarnings("NullAway.Init") // init sets the fields.
public class PlainJsonMessageDecoder extends MessageDecoder<byte[], GenericData.Record> {
    private JsonToAvro json;
    private AvroRecordDecoder records;
    private CompiledSchema schema;

    @Override
    public void init(Properties props, String topicName) {
        super.init(props, topicName);
        json = SchemaFile.read(SchemaRegistries.configuration(props))
                .map(JsonToAvro::new)
                .orElseGet(() -> JsonToAvro.of(
                        RegistryClient.from(props).fetchLatest(DecodeSettings.subject(props, topicName))));
        records = new AvroRecordDecoder(DecodeSettings.eventTime(props).withZeroAbsent());
        schema = records.compile(json.schema());
    }

    @Override
    public CamusWrapper<GenericData.Record> decode(byte[] payload) {
        return records.read(schema, json.toDatum(payload, 0), 0);
    }
}
