package com.linkedin.camus.coders;

import java.util.Properties;

/**
 * Turns a record into the payload of a Kafka record.
 *
 * @param <R> the record
 * @param <M> the encoded form
 */
@SuppressWarnings("NullAway.Init") // init sets the fields.
public abstract class MessageEncoder<R, M> {
    protected Properties props;
    protected String topicName;

    public void init(Properties props, String topicName) {
        this.props = props;
        this.topicName = topicName;
    }

    public abstract byte[] toBytes(R record);
}
