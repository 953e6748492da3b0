package com.linkedin.camus.schemaregistry;

import org.jspecify.annotations.Nullable;

/** A schema with its topic and id. */
public class SchemaDetails<S> {
    private final String topic;
    private final String id;
    private final @Nullable S schema;

    public SchemaDetails(String topic, String id) {
        this(topic, id, null);
    }

    public SchemaDetails(String topic, String id, @Nullable S schema) {
        this.topic = topic;
        this.id = id;
        this.schema = schema;
    }

    public String getTopic() {
        return topic;
    }

    public String getId() {
        return id;
    }

    public @Nullable S getSchema() {
        return schema;
    }
}
