package io.camus.example.life;

import java.time.Instant;
import java.util.Map;

/** Makes the events of one kind of topic, whose schema may change. */
interface Producer {
    Event make(long serial, String key, long version, Instant time);

    /** Changes the schema of the events to come, and says how. */
    default String evolve() {
        return "nothing";
    }

    /** Whether a reader may find a fact that no producer sent: the default of a field that the record's own version lacks. */
    default boolean isFilledIn(String fact) {
        return false;
    }

    /** Whether its events are written as Avro records, and not as text. */
    default boolean hasSchemas() {
        return true;
    }

    default boolean hasKeys() {
        return true;
    }

    default Map<String, String> settings() {
        return Map.of();
    }
}
