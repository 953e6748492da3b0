package com.linkedin.camus.coders;

import java.util.Properties;
import org.jspecify.annotations.Nullable;

/**
 * Turns a Kafka record into a record for the writer, with its event time. An instance serves one topic, on one thread,
 * and is built with its no-argument constructor.
 *
 * @param <M> {@code byte[]} for the payload alone, or {@link Message} for the whole Kafka record
 * @param <R> what the topic's writer takes
 */
@SuppressWarnings("NullAway.Init") // init sets the fields.
public abstract class MessageDecoder<M, R> {
    protected Properties props;
    protected String topicName;

    /** Called once, before the first record. If it throws, the topic is held where it is. */
    public void init(Properties props, String topicName) {
        this.props = props;
        this.topicName = topicName;
    }

    /**
     * Decodes one record. Throwing, or returning null, quarantines it. A failure caused by a network error, a linkage
     * error or a {@link com.linkedin.camus.schemaregistry.SchemaRegistryException} says nothing about the record, and
     * holds the topic instead.
     */
    public abstract @Nullable CamusWrapper<R> decode(M message);
}
