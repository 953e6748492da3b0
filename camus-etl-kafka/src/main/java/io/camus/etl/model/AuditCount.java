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

    /** What has to be added to some counts to give others. */
    public static List<AuditCount> correction(List<AuditCount> before, List<AuditCount> after) {
        Stream<AuditCount> takenBack = before.stream()
                .map(old -> new AuditCount(
                        old.topic, old.start, old.end, old.server, old.service, -old.count, old.first, old.last));
        return aggregate(Stream.concat(takenBack, after.stream())).stream()
                .filter(sum -> sum.count != 0)
                .toList();
    }

    public TimeSpan times() {
        return new TimeSpan(first, last);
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
