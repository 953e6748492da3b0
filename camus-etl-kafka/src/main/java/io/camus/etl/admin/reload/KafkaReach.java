package io.camus.etl.admin.reload;

import io.camus.etl.model.ClusterSnapshot;
import io.camus.etl.model.Commit;
import io.camus.etl.model.CoveredRange;
import io.camus.etl.run.plan.Planner;
import java.util.Collection;
import java.util.LongSummaryStatistics;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Collectors;

/** What Kafka still has of the records that a topic's units were made of. */
public record KafkaReach(Commit last, ClusterSnapshot snapshot) {
    private static final int SHOWN = 8;

    /** Why a unit can't be read again; nothing if Kafka still has its offsets. */
    public Optional<String> whyGone(ReloadUnit unit) {
        return unit.loss()
                .or(() -> unit.ranges().stream()
                        .flatMap(range -> whyGone(range).stream())
                        .findFirst());
    }

    private Optional<String> whyGone(CoveredRange range) {
        String name = range.partition().topic();
        ClusterSnapshot.Topic topic = snapshot.topics().get(name);
        Optional<ClusterSnapshot.Log> log = snapshot.log(range.partition());
        if (topic == null || Planner.isRecreated(last.topics().get(name), topic)) {
            return Optional.of("the topic has been deleted or re-created since");
        } else if (log.isEmpty()) {
            return Optional.of("the partition has no leader that answers");
        } else if (range.start() < log.get().start()) {
            return Optional.of("its log now begins at offset " + log.get().start());
        }
        return range.end() > log.get().stableEnd()
                ? Optional.of("its log now ends at offset " + log.get().stableEnd())
                : Optional.empty();
    }

    /** The offsets of those units that are gone, in words; nothing if none is. */
    public Optional<String> describeGone(Collection<ReloadUnit> units) {
        Map<String, LongSummaryStatistics> gone = new TreeMap<>();
        for (ReloadUnit unit : units) {
            if (unit.ranges().isEmpty()) {
                unit.loss().ifPresent(reason -> gone.put("some records (" + reason + ")", new LongSummaryStatistics()));
            }
            unit.ranges()
                    .forEach(range -> unit.loss().or(() -> whyGone(range)).ifPresent(reason -> {
                        LongSummaryStatistics offsets = gone.computeIfAbsent(
                                "partition " + range.partition().partition() + " (" + reason + ")",
                                unused -> new LongSummaryStatistics());
                        offsets.accept(range.start());
                        offsets.accept(range.end() - 1);
                    }));
        }
        String text = gone.entrySet().stream()
                .limit(SHOWN)
                .map(entry -> (entry.getValue().getCount() == 0
                                ? ""
                                : "offsets %d to %d of "
                                        .formatted(
                                                entry.getValue().getMin(),
                                                entry.getValue().getMax()))
                        + entry.getKey())
                .collect(Collectors.joining("; "));
        return gone.isEmpty()
                ? Optional.empty()
                : Optional.of(text + (gone.size() > SHOWN ? "; and " + (gone.size() - SHOWN) + " more" : ""));
    }
}
