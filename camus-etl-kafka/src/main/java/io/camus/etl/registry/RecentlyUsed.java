package io.camus.etl.registry;

import java.util.LinkedHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A cache by schema id that drops its least recently used entry when it is full. Not thread-safe. */
public final class RecentlyUsed<V> {
    private final Map<Integer, V> entries = new LinkedHashMap<>(16, 0.75f, true);
    private final int capacity;

    public RecentlyUsed(int capacity) {
        this.capacity = capacity;
    }

    public @Nullable V get(int id) {
        return entries.get(id);
    }

    public void put(int id, V value) {
        entries.put(id, value);
        if (entries.size() > capacity) {
            entries.remove(entries.keySet().iterator().next());
        }
    }
}
