package io.camus.testkit;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.serialization.StringDeserializer;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;

class EmbeddedKafkaTest {
    private static EmbeddedKafka kafka;

    @BeforeAll
    static void start() {
        kafka = EmbeddedKafka.start();
    }

    @AfterAll
    static void stop() {
        kafka.close();
    }

    @Test
    void keepsCommittedTransactionsAcrossARestart() {
        kafka.createTopic("orders", 2);
        try (var producer = kafka.producer(Map.of("transactional.id", "test"))) {
            producer.initTransactions();
            producer.beginTransaction();
            assertThat(producer.send(record("aborted"))).succeedsWithin(Duration.ofMinutes(1));
            producer.abortTransaction();
            producer.beginTransaction();
            assertThat(producer.send(record("committed"))).succeedsWithin(Duration.ofMinutes(1));
            producer.commitTransaction();
        }

        kafka.stop();
        kafka.restart();

        Map<String, Object> config = Map.of("bootstrap.servers", kafka.brokers(), "isolation.level", "read_committed");
        try (var consumer = new KafkaConsumer<>(config, new StringDeserializer(), new StringDeserializer())) {
            consumer.assign(List.of(new TopicPartition("orders", 1)));
            consumer.seekToBeginning(List.of());
            List<String> values = new ArrayList<>();
            // A poll that passes only aborted records and markers returns at once, with nothing.
            for (int polls = 0; polls < 10 && values.isEmpty(); polls++) {
                consumer.poll(Duration.ofSeconds(10)).forEach(record -> values.add(record.value()));
            }
            assertThat(values).containsExactly("committed");
        }
    }

    @Test
    void aDeletedTopicCanBeCreatedAgain() throws Exception {
        kafka.createTopic("again", 1, Map.of("cleanup.policy", "compact"));
        kafka.deleteTopic("again");
        kafka.createTopic("again", 3);

        var topics = kafka.admin().describeTopics(List.of("again")).allTopicNames();
        assertThat(topics.get().get("again").partitions()).hasSize(3);
    }

    private static ProducerRecord<byte[], byte[]> record(String value) {
        return new ProducerRecord<>("orders", 1, 1_000L, null, value.getBytes(UTF_8));
    }
}
