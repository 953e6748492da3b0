package com.linkedin.camus.etl.kafka.common;

import io.camus.etl.model.AuditCount;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiConsumer;
import org.apache.hadoop.conf.Configuration;

/**
 * The audit counts of one topic in one commit; its properties are an entry of a count file. A subclass that
 * {@code etl.counts.class} names needs a constructor that takes an {@code EtlCounts}. Times are epoch milliseconds.
 */
public class EtlCounts {
    private final List<AuditCount> counted;
    private final long time;
    private final BiConsumer<EtlCounts, String> poster;
    private final Map<String, Source> counts = new LinkedHashMap<>();

    /**
     * For the job's own use.
     *
     * @param counted at least one count, all of one topic
     * @param poster takes the counts and the tier
     */
    public EtlCounts(List<AuditCount> counted, long time, BiConsumer<EtlCounts, String> poster) {
        this.counted = counted;
        this.time = time;
        this.poster = poster;
        for (AuditCount count : counted) {
            Source source = new Source();
            source.setServer(count.server());
            source.setService(count.service());
            source.setStart(count.start());
            source.setCount(count.count());
            // Commas in their names can give two origins the same key.
            StringBuilder key = new StringBuilder(source.toString());
            while (counts.putIfAbsent(key.toString(), source) != null) {
                key.append('\'');
            }
        }
    }

    public EtlCounts(EtlCounts other) {
        this.counted = other.counted;
        this.time = other.time;
        this.poster = other.poster;
        this.counts.putAll(other.counts);
    }

    public String getTopic() {
        return counted.get(0).topic();
    }

    /** The width of a bucket, in milliseconds. */
    public long getGranularity() {
        return counted.get(0).end() - counted.get(0).start();
    }

    /** The time of the commit. */
    public long getStartTime() {
        return time;
    }

    /** The time of the commit. */
    public long getEndTime() {
        return time;
    }

    /** The earliest event time. */
    public long getFirstTimestamp() {
        return counted.stream().mapToLong(AuditCount::first).min().orElseThrow();
    }

    /** The latest event time. */
    public long getLastTimestamp() {
        return counted.stream().mapToLong(AuditCount::last).max().orElseThrow();
    }

    public int getErrorCount() {
        return 0;
    }

    /** The counts, by {@code {server,service,start}}. */
    public Map<String, Source> getCounts() {
        return counts;
    }

    /**
     * Has a message for each count posted to the job's own brokers. An override may send the counts elsewhere; if it
     * throws, the next run calls it again.
     */
    public void postTrackingCountToKafka(Configuration conf, String tier, String brokerList) {
        poster.accept(this, tier);
    }
}
