package io.camus.etl.registry;

import static io.camus.etl.registry.WirePayloads.field;
import static io.camus.etl.registry.WirePayloads.id;
import static io.camus.etl.registry.WirePayloads.join;
import static io.camus.etl.registry.WirePayloads.quoted;

import com.linkedin.camus.coders.CamusWrapper;
import io.camus.formats.schema.AvroSchemas;
import io.camus.testkit.EmbeddedRegistry;
import io.camus.testkit.EmbeddedRegistry.Reference;
import io.confluent.camus.etl.kafka.coders.AvroMessageDecoder;
import java.math.BigDecimal;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.Optional;
import java.util.Properties;
import org.apache.avro.Conversions;
import org.apache.avro.LogicalType;
import org.apache.avro.Schema;
import org.apache.avro.generic.GenericData;
import org.apache.avro.generic.GenericRecord;
import org.apache.avro.io.BinaryData;
import org.junit.jupiter.api.AutoClose;

/** Decodes single records with the default decoder, against a registry of its own. */
abstract class RegistryDecoding {
    static final long TEN_O_CLOCK = 1_773_136_800_000L;
    static final String PROTO3 = "syntax = 'proto3'; ";

    @AutoClose
    final EmbeddedRegistry registry = EmbeddedRegistry.start();

    final Properties settings = new Properties();

    int register(String type, String schema, Reference... references) {
        return registry.register("t-value", type, quoted(schema), references);
    }

    CamusWrapper<GenericData.Record> decode(int id, byte[]... data) {
        settings.setProperty("schema.registry.url", registry.url());
        AvroMessageDecoder decoder = new AvroMessageDecoder();
        decoder.init(settings, "t");
        return decoder.decode(join(id(id), join(data)));
    }

    static String record(String name, String fields) {
        return "{'type':'record','name':'" + name + "','fields':[" + fields + "]}";
    }

    static byte[] avro(long number) {
        byte[] bytes = new byte[10];
        return Arrays.copyOf(bytes, BinaryData.encodeLong(number, bytes, 0));
    }

    static Schema typeOf(GenericRecord record, String field) {
        return AvroSchemas.branchOf(record.getSchema().getField(field).schema(), record.get(field));
    }

    static String logicalTypeOf(GenericRecord record, String field) {
        return Optional.ofNullable(typeOf(record, field).getLogicalType())
                .map(LogicalType::getName)
                .orElse(null);
    }

    static BigDecimal decimalOf(GenericRecord record, String field) {
        Schema type = typeOf(record, field);
        return new Conversions.DecimalConversion()
                .fromBytes((ByteBuffer) record.get(field), type, type.getLogicalType());
    }
}
