package io.camus.bench.peers;

import java.io.File;
import java.io.IOException;
import java.util.Map;
import org.apache.avro.Schema;
import org.apache.avro.file.CodecFactory;
import org.apache.avro.file.DataFileWriter;
import org.apache.avro.generic.GenericDatumReader;
import org.apache.avro.generic.GenericDatumWriter;
import org.apache.avro.generic.GenericRecord;
import org.apache.avro.io.BinaryDecoder;
import org.apache.avro.io.DecoderFactory;
import org.apache.flink.api.common.RuntimeExecutionMode;
import org.apache.flink.api.common.eventtime.WatermarkStrategy;
import org.apache.flink.api.common.serialization.DeserializationSchema;
import org.apache.flink.api.common.typeinfo.TypeInformation;
import org.apache.flink.connector.file.sink.FileSink;
import org.apache.flink.connector.kafka.source.KafkaSource;
import org.apache.flink.connector.kafka.source.enumerator.initializer.OffsetsInitializer;
import org.apache.flink.core.fs.Path;
import org.apache.flink.core.io.SimpleVersionedSerializer;
import org.apache.flink.formats.avro.AvroBuilder;
import org.apache.flink.formats.avro.AvroWriterFactory;
import org.apache.flink.formats.avro.typeutils.GenericRecordAvroTypeInfo;
import org.apache.flink.streaming.api.environment.StreamExecutionEnvironment;
import org.apache.flink.streaming.api.functions.sink.filesystem.BucketAssigner;
import org.apache.flink.streaming.api.functions.sink.filesystem.OutputFileConfig;
import org.apache.flink.streaming.api.functions.sink.filesystem.bucketassigners.SimpleVersionedStringSerializer;
import org.jspecify.annotations.Nullable;

/** A bounded Kafka source chained to a {@code FileSink}, in batch mode. It is given the schema, and asks no registry. */
public final class FlinkLoad {
    private FlinkLoad() {}

    /** Takes the brokers, the topic and the schema. */
    public static void main(String[] args) throws Exception {
        String schema = args[2];
        StreamExecutionEnvironment flink = StreamExecutionEnvironment.createLocalEnvironment(
                2,
                org.apache.flink.configuration.Configuration.fromMap(Map.of(
                        "rest.bind-address",
                        "127.0.0.1",
                        "rest.address",
                        "127.0.0.1",
                        "jobmanager.bind-host",
                        "127.0.0.1",
                        "taskmanager.bind-host",
                        "127.0.0.1")));
        flink.setRuntimeMode(RuntimeExecutionMode.BATCH);
        flink.getConfig().enableObjectReuse();
        KafkaSource<GenericRecord> source = KafkaSource.<GenericRecord>builder()
                .setBootstrapServers(args[0])
                .setTopics(args[1])
                .setStartingOffsets(OffsetsInitializer.earliest())
                .setBounded(OffsetsInitializer.latest())
                .setProperty("max.poll.records", "2000")
                .setProperty("receive.buffer.bytes", "-1")
                .setValueOnlyDeserializer(new Framed(schema))
                .build();
        AvroBuilder<GenericRecord> files = out -> new DataFileWriter<GenericRecord>(new GenericDatumWriter<>())
                .setCodec(CodecFactory.snappyCodec())
                .create(new Schema.Parser().parse(schema), out);
        flink.fromSource(source, WatermarkStrategy.noWatermarks(), "kafka")
                .sinkTo(FileSink.forBulkFormat(
                                new Path(new File("data").getAbsoluteFile().toURI()), new AvroWriterFactory<>(files))
                        .withBucketAssigner(new Hours())
                        .withOutputFileConfig(new OutputFileConfig("part", ".avro"))
                        .build());
        flink.execute();
    }

    private static final class Framed implements DeserializationSchema<GenericRecord> {
        private static final long serialVersionUID = 1L;
        private static final int FRAMING = 5;

        private final String schema;
        private transient @Nullable GenericDatumReader<GenericRecord> reader;
        private transient @Nullable BinaryDecoder decoder;
        private transient @Nullable GenericRecord reused;

        Framed(String schema) {
            this.schema = schema;
        }

        @Override
        public GenericRecord deserialize(byte[] payload) throws IOException {
            if (reader == null) {
                reader = new GenericDatumReader<>(new Schema.Parser().parse(schema));
            }
            decoder = DecoderFactory.get().binaryDecoder(payload, FRAMING, payload.length - FRAMING, decoder);
            reused = reader.read(reused, decoder);
            return reused;
        }

        @Override
        public boolean isEndOfStream(GenericRecord record) {
            return false;
        }

        @Override
        public TypeInformation<GenericRecord> getProducedType() {
            return new GenericRecordAvroTypeInfo(new Schema.Parser().parse(schema));
        }
    }

    private static final class Hours implements BucketAssigner<GenericRecord, String> {
        private static final long serialVersionUID = 1L;

        @Override
        public String getBucketId(GenericRecord record, BucketAssigner.Context context) {
            return Long.toString((long) record.get("timestamp") / 3_600_000);
        }

        @Override
        public SimpleVersionedSerializer<String> getSerializer() {
            return SimpleVersionedStringSerializer.INSTANCE;
        }
    }
}
