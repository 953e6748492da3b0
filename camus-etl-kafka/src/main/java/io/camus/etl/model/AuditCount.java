package io.camus.etl.model;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;

/** How many records of one origin fall in the audit bucket that begins at {@code start}, in epoch milliseconds. */
public record AuditCount(String topic, long start, String server, String service, long count) {
    private static final Comparator<AuditCount> BY_BUCKET = Comparator.comparing(AuditCount::topic)
            .thenComparingLong(AuditCount::start)
            .thenComparing(AuditCount::server)
            .thenComparing(AuditCount::service);

    /** One count for each topic, bucket, server and service, in that order. */
    public static List<AuditCount> aggregate(Stream<AuditCount> counts) {
        Map<AuditCount, Long> sums = new TreeMap<>(BY_BUCKET);
        counts.forEach(count -> sums.merge(count, count.count(), Long::sum));
        List<AuditCount> aggregated = new ArrayList<>();
        sums.forEach((key, sum) -> aggregated.add(new AuditCount(key.topic, key.start, key.server, key.service, sum)));
        return aggregated;
    }
}
