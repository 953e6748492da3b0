package com.linkedin.camus.schemaregistry;

import java.util.Properties;

/**
 * A store of the schemas of each topic. Throw {@link SchemaNotFoundException} only when the store says that it has no
 * such schema, and {@link SchemaRegistryException} when it can't be asked.
 */
public interface SchemaRegistry<S> {
    void init(Properties props);

    /** Stores a schema, if it is new, and gives its id. */
    String register(String topic, S schema);

    S getSchemaByID(String topic, String id);

    SchemaDetails<S> getLatestSchemaByTopic(String topic);
}
