package io.camus.bench.peers;

import java.io.File;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.stream.IntStream;
import org.apache.avro.Schema;
import org.apache.avro.file.CodecFactory;
import org.apache.avro.file.DataFileWriter;
import org.apache.avro.generic.GenericDatumWriter;
import org.apache.avro.io.BinaryDecoder;
import org.apache.avro.io.DecoderFactory;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.serialization.ByteBufferDeserializer;

/** The floor: two threads that copy Avro bytes into hourly files. It checks no record, syncs nothing and commits nothing. */
public final class BareLoop {
    private static final int THREADS = 2;
    private static final int FRAMING = 5;

    private BareLoop() {}

    /** Takes the brokers, the topic, the schema and the codec. */
    public static void main(String[] args) throws Exception {
        Files.createDirectories(Path.of("data"));
        List<Callable<Boolean>> threads = IntStream.range(0, THREADS)
                .<Callable<Boolean>>mapToObj(thread -> () -> {
                    copy(
                            thread,
                            args[0],
                            args[1],
                            new Schema.Parser().parse(args[2]),
                            args[3].equals("snappy") ? CodecFactory.snappyCodec() : CodecFactory.deflateCodec(6));
                    return true;
                })
                .toList();
        ExecutorService pool = Executors.newFixedThreadPool(THREADS);
        try {
            for (Future<Boolean> result : pool.invokeAll(threads)) {
                result.get();
            }
        } finally {
            pool.shutdown();
        }
    }

    private static void copy(int thread, String brokers, String topic, Schema schema, CodecFactory codec)
            throws IOException {
        Map<Long, DataFileWriter<Object>> hours = new HashMap<>();
        try (KafkaConsumer<ByteBuffer, ByteBuffer> consumer = new KafkaConsumer<>(
                Map.of(
                        "bootstrap.servers",
                        brokers,
                        "max.poll.records",
                        2000,
                        "receive.buffer.bytes",
                        -1,
                        "fetch.max.wait.ms",
                        20),
                new ByteBufferDeserializer(),
                new ByteBufferDeserializer())) {
            List<TopicPartition> own = consumer.partitionsFor(topic).stream()
                    .filter(info -> info.partition() % THREADS == thread)
                    .map(info -> new TopicPartition(topic, info.partition()))
                    .toList();
            consumer.assign(own);
            consumer.seekToBeginning(own);
            long left = consumer.endOffsets(own).values().stream()
                    .mapToLong(Long::longValue)
                    .sum();
            BinaryDecoder decoder = null;
            while (left > 0) {
                for (ConsumerRecord<ByteBuffer, ByteBuffer> record : consumer.poll(Duration.ofMillis(200))) {
                    ByteBuffer datum = record.value().position(record.value().position() + FRAMING);
                    decoder = DecoderFactory.get()
                            .binaryDecoder(
                                    datum.array(), datum.arrayOffset() + datum.position(), datum.remaining(), decoder);
                    decoder.skipString();
                    long hour = decoder.readLong() / 3_600_000;
                    DataFileWriter<Object> file = hours.get(hour);
                    if (file == null) {
                        file = new DataFileWriter<>(new GenericDatumWriter<>())
                                .setCodec(codec)
                                .setSyncInterval(64_000)
                                .create(schema, new File("data/" + hour + "-" + thread + ".avro"));
                        hours.put(hour, file);
                    }
                    file.appendEncoded(datum);
                    left--;
                }
            }
        }
        for (DataFileWriter<Object> file : hours.values()) {
            file.close();
        }
    }
}
