package io.camus.etl.kafka;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.camus.core.Causes;
import io.camus.etl.settings.AuditSettings;
import io.camus.etl.settings.KafkaSettings;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.function.BooleanSupplier;
import org.apache.hadoop.conf.Configuration;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.errors.TimeoutException;

/** Writes to the audit topic. */
public final class AuditProducer implements AutoCloseable {
    /** A message, and the id that a repeat of it has too. */
    @SuppressWarnings("ArrayRecordComponent") // Never compared.
    public record Message(String id, byte[] value) {}

    private static final String ID_HEADER = "camus.audit.id";

    /** So few that the producer's buffer holds them, and a send never waits for room. */
    private static final int IN_FLIGHT = 2000;

    private final String topic;
    private final Duration timeout;
    private final BooleanSupplier cancelled;
    private final KafkaProducer<byte[], byte[]> producer;

    public AuditProducer(Configuration conf, BooleanSupplier cancelled) {
        this.topic = AuditSettings.TOPIC.from(conf);
        this.timeout = KafkaSettings.TIMEOUT.from(conf);
        this.cancelled = cancelled;
        this.producer = KafkaClients.producer(conf);
    }

    /** Returns once Kafka has them all. If it throws, Kafka may have any of them. */
    public void post(List<Message> messages) throws IOException {
        for (int from = 0; from < messages.size(); from += IN_FLIGHT) {
            awaitTopic();
            List<Future<?>> sent = new ArrayList<>();
            for (Message message : messages.subList(from, Math.min(messages.size(), from + IN_FLIGHT))) {
                ProducerRecord<byte[], byte[]> record = new ProducerRecord<>(topic, message.value());
                record.headers().add(ID_HEADER, message.id().getBytes(UTF_8));
                Future<?> answer = producer.send(record);
                if (answer.isDone()) {
                    // A send that failed at once may have waited first, and so would each that follows.
                    await(answer);
                }
                sent.add(answer);
            }
            for (Future<?> answer : sent) {
                await(answer);
            }
        }
    }

    private void awaitTopic() throws IOException {
        long start = System.nanoTime();
        while (true) {
            checkCancelled();
            try {
                producer.partitionsFor(topic);
                return;
            } catch (TimeoutException e) {
                if (System.nanoTime() - start > timeout.toNanos()) {
                    throw new IOException("Kafka did not find the topic within %d ms. Create it, if it does not exist."
                            .formatted(timeout.toMillis()));
                }
            }
        }
    }

    /** The producer's own time limit bounds the wait. */
    private void await(Future<?> answer) throws IOException {
        while (true) {
            try {
                answer.get(50, TimeUnit.MILLISECONDS);
                return;
            } catch (java.util.concurrent.TimeoutException e) {
                checkCancelled();
            } catch (ExecutionException e) {
                throw new IOException("Kafka did not take a message: " + Causes.describe(e), e);
            } catch (InterruptedException e) {
                Thread.currentThread().interrupt();
                throw new InterruptedIOException("the run was interrupted");
            }
        }
    }

    private void checkCancelled() throws IOException {
        if (cancelled.getAsBoolean()) {
            throw new IOException("the run was stopped");
        }
    }

    @Override
    public void close() {
        producer.close(Duration.ofMillis(100));
    }
}
