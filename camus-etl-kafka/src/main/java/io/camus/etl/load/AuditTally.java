package io.camus.etl.load;

import com.linkedin.camus.coders.CamusWrapper;
import io.camus.etl.model.AuditCount;
import io.camus.etl.settings.AuditSettings;
import io.camus.etl.settings.ReportSettings;
import java.util.HashMap;
import java.util.List;
import java.util.LongSummaryStatistics;
import java.util.Map;
import org.apache.hadoop.conf.Configuration;

/** Counts written records by audit bucket, server and service. */
final class AuditTally {
    private record Bucket(long start, String server, String service) {}

    private final String topic;
    private final long width;
    private final boolean ignoresOrigin;
    private final Map<Bucket, LongSummaryStatistics> times = new HashMap<>();

    AuditTally(String topic, Configuration conf) {
        this.topic = topic;
        this.width = ReportSettings.AUDIT_BUCKET.from(conf).toMillis();
        this.ignoresOrigin = AuditSettings.IGNORE_SERVICE.from(conf).stream()
                .anyMatch(name -> name.equals(topic) || name.equalsIgnoreCase("all"));
    }

    void add(long eventTime, CamusWrapper<?> record) {
        long start = eventTime - eventTime % width;
        Bucket bucket = ignoresOrigin
                ? new Bucket(start, "server", "service")
                : new Bucket(start, CamusWrapper.serverOf(record), CamusWrapper.serviceOf(record));
        times.computeIfAbsent(bucket, unused -> new LongSummaryStatistics()).accept(eventTime);
    }

    List<AuditCount> counts() {
        return times.entrySet().stream()
                .map(entry -> new AuditCount(
                        topic,
                        entry.getKey().start(),
                        entry.getKey().start() + width,
                        entry.getKey().server(),
                        entry.getKey().service(),
                        entry.getValue().getCount(),
                        entry.getValue().getMin(),
                        entry.getValue().getMax()))
                .toList();
    }
}
