package io.camus.formats.wire;

import com.google.protobuf.CodedInputStream;
import com.google.protobuf.Descriptors.Descriptor;
import com.linkedin.camus.coders.CamusWrapper;
import com.linkedin.camus.coders.MessageDecoderException;
import io.camus.formats.protobuf.ProtoDescriptors;
import io.camus.formats.protobuf.ProtoSchemaConverter;
import io.camus.formats.protobuf.ProtoToAvro;
import io.camus.formats.schema.RegisteredSchema;
import java.io.IOException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Stream;
import org.apache.avro.Schema;
import org.apache.avro.generic.GenericData;

/** Protobuf. After the id come a count and that many indexes, which lead through the file to the message's type. */
final class ProtobufWireReader implements WireReader {
    /** A field of 25 characters has a descriptor and an Avro field, which take about 1,500 bytes. */
    private static final long HEAP_BYTES_PER_CHARACTER = 60;

    private final List<Descriptor> messages;
    private final long characters;
    private final Sinks sinks;
    private final Function<Descriptor, Schema> schemas = ProtoSchemaConverter.forOneFile();
    private final Map<Descriptor, Sink> sinksByType = new HashMap<>();

    ProtobufWireReader(RegisteredSchema schema, Sinks sinks) {
        this.messages = ProtoDescriptors.messagesOf(schema);
        this.characters = schema.text().length()
                + schema.references().stream()
                        .mapToLong(reference -> reference.text().length())
                        .sum();
        this.sinks = sinks;
    }

    @Override
    public CamusWrapper<GenericData.Record> read(byte[] prefix, int idEnd, byte[] payload) {
        CodedInputStream indexes = CodedInputStream.newInstance(prefix, idEnd, prefix.length - idEnd);
        Descriptor type = readType(indexes);
        int start = SchemaIdPrefix.dataStart(prefix, idEnd + indexes.getTotalBytesRead(), payload);
        Sink sink = sinksByType.computeIfAbsent(type, unused -> sinks.apply(schemas.apply(type)));
        return sink.read(ProtoToAvro.toDatum(type, payload, start), 0);
    }

    private Descriptor readType(CodedInputStream indexes) {
        try {
            int count = indexes.readSInt32();
            if (count < 0) {
                throw noSuchMessage();
            }
            Descriptor type = pick(messages, count == 0 ? 0 : indexes.readSInt32());
            for (int i = 1; i < count; i++) {
                type = pick(type.getNestedTypes(), indexes.readSInt32());
            }
            return type;
        } catch (IOException e) {
            throw noSuchMessage();
        }
    }

    private static Descriptor pick(List<Descriptor> types, int index) {
        if (index < 0 || index >= types.size()) {
            throw noSuchMessage();
        }
        return types.get(index);
    }

    private static MessageDecoderException noSuchMessage() {
        return new MessageDecoderException("bad Protobuf record: its message indexes name no message of the schema");
    }

    @Override
    public List<Schema> schemas() {
        return withNested(messages).map(schemas).toList();
    }

    /** By its text, since the Avro schemas are made only for the messages that occur. */
    @Override
    public long heapBytes() {
        return HEAP_BYTES_PER_CHARACTER * characters;
    }

    private static Stream<Descriptor> withNested(List<Descriptor> types) {
        return types.stream().flatMap(type -> Stream.concat(Stream.of(type), withNested(type.getNestedTypes())));
    }
}
