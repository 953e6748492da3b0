package io.camus.etl.load;

import com.linkedin.camus.coders.CamusWrapper;
import io.camus.etl.model.AuditCount;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Counts written records by audit bucket, server and service. */
final class AuditTally {
    private record Bucket(long start, String server, String service) {}

    private final String topic;
    private final long width;
    private final Map<Bucket, long[]> counts = new HashMap<>();

    AuditTally(String topic, long widthMillis) {
        this.topic = topic;
        this.width = widthMillis;
    }

    void add(long eventTime, CamusWrapper<?> record) {
        Bucket bucket = new Bucket(
                eventTime - eventTime % width, CamusWrapper.serverOf(record), CamusWrapper.serviceOf(record));
        counts.computeIfAbsent(bucket, unused -> new long[1])[0]++;
    }

    List<AuditCount> counts() {
        return counts.entrySet().stream()
                .map(entry -> new AuditCount(
                        topic,
                        entry.getKey().start(),
                        entry.getKey().server(),
                        entry.getKey().service(),
                        entry.getValue()[0]))
                .toList();
    }
}
