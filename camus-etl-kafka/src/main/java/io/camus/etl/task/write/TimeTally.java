package io.camus.etl.task.write;

import io.camus.etl.model.TimeSpan;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.LongSummaryStatistics;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.IntStream;

/** Gathers event times into a few spans. */
final class TimeTally {
    private static final long HOUR = Duration.ofHours(1).toMillis();
    private static final int MOST_SPANS = 48;

    private final SortedMap<Long, LongSummaryStatistics> byHour = new TreeMap<>();
    // Most records fall into the hour of the one before.
    private long lastHour = Long.MIN_VALUE;
    private LongSummaryStatistics last = new LongSummaryStatistics();

    void add(long time) {
        if (time / HOUR != lastHour) {
            lastHour = time / HOUR;
            last = byHour.computeIfAbsent(lastHour, hour -> new LongSummaryStatistics());
        }
        last.accept(time);
    }

    /** One for each hour or, if those are too many, for each stretch between the longest pauses. */
    List<TimeSpan> spans() {
        List<TimeSpan> hours = byHour.values().stream()
                .map(times -> new TimeSpan(times.getMin(), times.getMax()))
                .toList();
        long longestBridged = IntStream.range(1, hours.size())
                .mapToObj(i -> hours.get(i).first() - hours.get(i - 1).last())
                .sorted(Comparator.reverseOrder())
                .skip(MOST_SPANS - 1)
                .findFirst()
                .orElse(0L);
        List<TimeSpan> spans = new ArrayList<>();
        for (TimeSpan hour : hours) {
            boolean joins = !spans.isEmpty()
                    && hour.first() - spans.get(spans.size() - 1).last() <= longestBridged;
            spans.add(joins ? spans.remove(spans.size() - 1).joined(hour) : hour);
        }
        return spans;
    }
}
