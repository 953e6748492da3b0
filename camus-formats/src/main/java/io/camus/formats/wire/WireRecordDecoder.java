package io.camus.formats.wire;

import com.linkedin.camus.coders.CamusWrapper;
import com.linkedin.camus.coders.MessageDecoderException;
import com.linkedin.camus.schemaregistry.SchemaNotFoundException;
import com.linkedin.camus.schemaregistry.SchemaRegistryException;
import io.camus.core.Causes;
import io.camus.formats.avro.AvroRecordDecoder;
import io.camus.formats.avro.CompiledSchema;
import io.camus.formats.avro.LatestSchemaDecoder;
import io.camus.formats.record.InspectedRecord;
import io.camus.formats.schema.RegisteredSchema;
import io.camus.formats.schema.SchemaCache;
import io.camus.formats.schema.SchemaCompactor;
import io.camus.formats.time.EventTimeRule;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import org.apache.avro.Schema;
import org.apache.avro.generic.GenericData;
import org.apache.commons.collections4.map.LRUMap;
import org.jspecify.annotations.Nullable;

/** Reads a topic's records by the schemas that they name. Not thread-safe. */
public final class WireRecordDecoder {
    private static final int MOST_UNKNOWN_IDS = 10_000;

    private final SchemaSource source;
    private final SchemaIdKind ids;

    private final int mostSchemas;
    private final AvroRecordDecoder avroRecords;
    private final AvroRecordDecoder convertedRecords;
    private final List<Schema> latest;
    // Both by Integer id or by UUID. They are apart so that a flood of stray ids does not push the schemas out.
    private final SchemaCache<Object, WireReader> formats;
    private final Map<Object, String> unknown = new LRUMap<>(MOST_UNKNOWN_IDS, 1);
    // Most records have the id of the one before.
    private @Nullable WireReader last;
    private int lastId;

    /**
     * A reader that remembers at most so many schemas.
     *
     * @param latest the schema to convert records to, where that loses nothing
     */
    public WireRecordDecoder(
            SchemaSource source,
            SchemaIdKind ids,
            Optional<RegisteredSchema> latest,
            EventTimeRule eventTime,
            int mostSchemas) {
        this.source = source;
        this.ids = ids;

        this.mostSchemas = mostSchemas;
        this.avroRecords = new AvroRecordDecoder(eventTime);
        this.convertedRecords = new AvroRecordDecoder(eventTime.withZeroAbsent());
        this.formats = new SchemaCache<>(mostSchemas);
        this.latest = latest.map(schema -> format(schema, written -> asWritten(written, avroRecords))
                        .schemas())
                .orElse(List.of());
    }

    /** Reads a record. Its prefix is the payload itself, or the header's value. */
    public CamusWrapper<GenericData.Record> read(byte[] prefix, byte[] payload) {
        int idEnd = ids.idEnd(prefix, payload);
        ByteBuffer bytes = ByteBuffer.wrap(prefix);
        if (ids == SchemaIdKind.CONFLUENT && idEnd != SchemaIdPrefix.ID_END) {
            return find(new UUID(bytes.getLong(1), bytes.getLong(1 + Long.BYTES)))
                    .read(prefix, idEnd, payload);
        }
        int id = ids == SchemaIdKind.CONFLUENT ? bytes.getInt(1) : ApicurioPrefix.id(prefix, idEnd);
        if (last == null || id != lastId) {
            last = find(id);
            lastId = id;
        }
        return last.read(prefix, idEnd, payload);
    }

    private WireReader find(Object id) {
        WireReader format = formats.find(id);
        return format == null ? load(id) : format;
    }

    private WireReader load(Object id) {
        // No registry gives out such an id, and some answer it with an error that would pass for an outage.
        if (id instanceof Integer number && number < 0) {
            throw new MessageDecoderException("not Confluent's format: the schema id is negative");
        }
        String refusal = unknown.get(id);
        if (refusal != null) {
            throw new SchemaNotFoundException(refusal);
        }
        try {
            RegisteredSchema schema = id instanceof UUID guid ? source.fetch(guid) : source.fetch((int) id);
            if (ids != SchemaIdKind.CONFLUENT && schema.type().equals("PROTOBUF")) {
                throw new SchemaRegistryException(
                        schema.origin()
                                + " is Protobuf, which is read only as Confluent's serializers frame it. Use a decoder plugin for this topic.");
            }
            WireReader format = format(schema, sinksFor(schema));
            formats.put(id, format, format.heapBytes());
            return format;
        } catch (SchemaNotFoundException e) {
            String reason = id.equals(0)
                    ? "there is no schema with id 0; if Apicurio's serializers wrote the record, set "
                            + SchemaIdKind.KEY
                    : Causes.describe(e);
            unknown.put(id, reason);
            throw new SchemaNotFoundException(reason);
        }
    }

    private static WireReader format(RegisteredSchema schema, WireReader.Sinks sinks) {
        WireReader reader = switch (schema.type()) {
            case "PROTOBUF" -> new ProtobufWireReader(schema, sinks);
            case "JSON" -> new JsonWireReader(schema, sinks);
            default -> new AvroWireReader(SchemaCompactor.compact(schema.parseAvro()), sinks);
        };
        return schema.isEncrypted() ? new EncryptedWireReader(reader) : reader;
    }

    private WireReader.Sinks sinksFor(RegisteredSchema schema) {
        boolean isConverted = schema.type().equals("PROTOBUF") || schema.type().equals("JSON");
        return written -> sink(written, isConverted ? convertedRecords : avroRecords);
    }

    private WireReader.Sink sink(Schema written, AvroRecordDecoder records) {
        for (Schema target : latest) {
            if (target.getFullName().equals(written.getFullName())
                    || target.getAliases().contains(written.getFullName())) {
                LatestSchemaDecoder converting = new LatestSchemaDecoder(target, records, mostSchemas);
                return (datum, start) -> converting.read(written, datum, start);
            }
        }
        WireReader.Sink own = asWritten(written, records);
        return latest.isEmpty()
                ? own
                : (datum, start) ->
                        InspectedRecord.remark(own.read(datum, start), InspectedRecord.Remark.KEPT_OWN_SCHEMA);
    }

    private static WireReader.Sink asWritten(Schema written, AvroRecordDecoder records) {
        CompiledSchema compiled = records.compile(written);
        return (datum, start) -> records.read(compiled, datum, start);
    }
}
