package io.camus.etl.model;

import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;

/**
 * How many records of one origin fall in the audit bucket from {@code start} to before {@code end}. Times are epoch
 * milliseconds.
 *
 * @param first the earliest event time among them
 * @param last the latest
 */
public record AuditCount(
        String topic, long start, long end, String server, String service, long count, long first, long last) {
    private static final Comparator<AuditCount> BY_BUCKET = Comparator.comparing(AuditCount::topic)
            .thenComparingLong(AuditCount::start)
            .thenComparingLong(AuditCount::end)
            .thenComparing(AuditCount::server)
            .thenComparing(AuditCount::service);

    /** One count for each topic, bucket, server and service, in that order. */
    public static List<AuditCount> aggregate(Stream<AuditCount> counts) {
        Map<AuditCount, AuditCount> sums = new TreeMap<>(BY_BUCKET);
        counts.forEach(count -> sums.merge(count, count, AuditCount::plus));
        return List.copyOf(sums.values());
    }

    public AuditCount withOrigin(String newServer, String newService) {
        return new AuditCount(topic, start, end, newServer, newService, count, first, last);
    }

    private AuditCount plus(AuditCount other) {
        return new AuditCount(
                topic,
                start,
                end,
                server,
                service,
                count + other.count,
                Math.min(first, other.first),
                Math.max(last, other.last));
    }
}
