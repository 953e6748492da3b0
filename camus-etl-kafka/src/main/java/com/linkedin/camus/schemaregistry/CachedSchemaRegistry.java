package com.linkedin.camus.schemaregistry;

import io.camus.core.Causes;
import io.camus.etl.registry.SchemaRegistries;
import io.camus.etl.settings.DecodeSettings;
import io.camus.etl.settings.RegistrySettings;
import io.camus.formats.schema.SchemaCache;
import io.camus.formats.schema.SchemaFootprint;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.Properties;
import java.util.function.Supplier;
import org.apache.avro.Schema;
import org.apache.commons.collections4.map.LRUMap;

/**
 * Remembers another registry's answers. An id that it does not have is asked for again, within the limits of
 * {@code get.schema.by.id.*}. Any other failure is an outage, and is not remembered.
 */
public class CachedSchemaRegistry<S> implements SchemaRegistry<S> {
    private static final int MOST_UNKNOWN_IDS = 10_000;

    /** A guess, for a plugin's own kind of schema. */
    private static final long OTHER_SCHEMA_BYTES = 4 << 10;

    private record Id(String topic, String id) {}

    private record Miss(SchemaNotFoundException answer, int retries, long askedAtNanos) {}

    private final SchemaRegistry<S> registry;
    private final int maxRetries;
    private final long intervalNanos;
    private final SchemaCache<Id, S> schemas;
    private final Map<Id, Miss> misses = new LRUMap<>(MOST_UNKNOWN_IDS, 1);
    private final Map<String, SchemaDetails<S>> latest = new HashMap<>();

    public CachedSchemaRegistry(SchemaRegistry<S> registry) {
        this(registry, new Properties());
    }

    public CachedSchemaRegistry(SchemaRegistry<S> registry, Properties props) {
        this.registry = registry;
        maxRetries = RegistrySettings.MAX_RETRIES.from(props);
        intervalNanos = RegistrySettings.RETRY_INTERVAL.from(props).toNanos();
        schemas = new SchemaCache<>(DecodeSettings.MAX_SCHEMAS.from(props));
    }

    @Override
    public void init(Properties props) {
        registry.init(props);
    }

    @Override
    public synchronized String register(String topic, S schema) {
        String id = registry.register(topic, schema);
        remember(new Id(topic, id), schema);
        latest.remove(topic);
        return id;
    }

    @Override
    public synchronized S getSchemaByID(String topic, String id) {
        Id key = new Id(topic, id);
        S schema = schemas.find(key);
        if (schema != null) {
            return schema;
        }
        Miss miss = misses.get(key);
        if (miss != null && (miss.retries() >= maxRetries || System.nanoTime() - miss.askedAtNanos() < intervalNanos)) {
            throw miss.answer();
        }
        try {
            schema = ask(() -> registry.getSchemaByID(topic, id))
                    .orElseThrow(() -> SchemaRegistries.unknownId(topic, id));
        } catch (SchemaNotFoundException e) {
            misses.put(key, new Miss(e, miss == null ? 0 : miss.retries() + 1, System.nanoTime()));
            throw e;
        }
        remember(key, schema);
        return schema;
    }

    @Override
    public synchronized SchemaDetails<S> getLatestSchemaByTopic(String topic) {
        return latest.computeIfAbsent(
                topic,
                name -> ask(() -> registry.getLatestSchemaByTopic(topic))
                        .orElseThrow(() -> SchemaRegistries.unknownTopic(topic)));
    }

    private void remember(Id id, S schema) {
        schemas.put(id, schema, schema instanceof Schema avro ? SchemaFootprint.of(avro) : OTHER_SCHEMA_BYTES);
    }

    private <T> Optional<T> ask(Supplier<T> question) {
        try {
            return Optional.ofNullable(question.get());
        } catch (SchemaRegistryException e) {
            throw e;
        } catch (RuntimeException e) {
            // Some registries call every failed request "not found".
            boolean definite = e instanceof SchemaNotFoundException
                    && Causes.chain(e).stream()
                            .noneMatch(
                                    cause -> cause instanceof IOException && !(cause instanceof FileNotFoundException));
            throw definite ? e : new SchemaRegistryException(registry.getClass().getName() + " failed", e);
        }
    }
}
