package io.camus.formats.schema;

import java.util.Map;
import java.util.function.Function;
import org.apache.avro.Schema;
import org.apache.commons.collections4.map.LRUMap;
import org.jspecify.annotations.Nullable;

/**
 * Schemas, or what was worked out for them, bounded by count and by the {@link SchemaBudget}. One thread at a time may use it;
 * the locks are for other threads' caches, which may drop its entries.
 */
public final class SchemaCache<K, V> {
    private static final int USUAL_ENTRIES = 1000;

    private final SchemaBudget budget;
    private final Map<K, Entry> entries;

    // Most records have the schema of the one before.
    private @Nullable Entry last;

    private final class Entry implements SchemaBudget.Entry {
        private final K key;
        private final V value;

        Entry(K key, V value) {
            this.key = key;
            this.value = value;
        }

        @Override
        public void drop() {
            synchronized (entries) {
                entries.remove(key, this);
            }
        }
    }

    /** Beyond so many entries, the least recently used is dropped. */
    public SchemaCache(int mostEntries) {
        this(mostEntries, SchemaBudget.OF_PROCESS);
    }

    SchemaCache(int mostEntries, SchemaBudget budget) {
        this.budget = budget;
        this.entries = new LRUMap<>(mostEntries, 1);
    }

    /** A function that remembers its results. */
    public static <V> Function<Schema, V> remembering(Function<Schema, V> work) {
        return remembering(USUAL_ENTRIES, work);
    }

    /** The same for at most so many schemas. A result is taken to be as large as its schema, which is kept with it. */
    public static <V> Function<Schema, V> remembering(int mostEntries, Function<Schema, V> work) {
        SchemaCache<Schema, V> done = new SchemaCache<>(mostEntries);
        return schema -> {
            V result = done.find(schema);
            if (result == null) {
                result = work.apply(schema);
                done.put(schema, result, 2 * SchemaFootprint.of(schema));
            }
            return result;
        };
    }

    @SuppressWarnings("ReferenceEquality")
    public @Nullable V find(K key) {
        if (last == null || last.key != key) {
            synchronized (entries) {
                last = entries.get(key);
            }
        }
        return last == null ? null : last.value;
    }

    /** Adds an entry that takes about so many bytes of the heap. */
    public void put(K key, V value, long bytes) {
        Entry entry = new Entry(key, value);
        synchronized (entries) {
            entries.put(key, entry);
        }
        last = entry;
        budget.claim(entry, bytes);
    }
}
