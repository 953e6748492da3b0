package io.camus.etl.pipeline;

import io.camus.etl.registry.RecentlyUsed;
import java.util.function.Function;
import org.apache.avro.Schema;

/** What a converter has worked out for the schemas that it met last. */
final class BySchema<T> {
    private static final int REMEMBERED = 1000;

    private final Function<Schema, T> work;
    private final RecentlyUsed<Schema, T> done = new RecentlyUsed<>(REMEMBERED);

    BySchema(Function<Schema, T> work) {
        this.work = work;
    }

    T get(Schema schema) {
        T result = done.get(schema);
        if (result == null) {
            result = work.apply(schema);
            done.put(schema, result);
        }
        return result;
    }
}
