package io.camus.etl.run.completeness;

import io.camus.etl.model.AuditCount;
import io.camus.etl.model.ClusterSnapshot;
import io.camus.etl.model.Completeness;
import io.camus.etl.model.Position;
import io.camus.etl.model.TopicState;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.SortedSet;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.Function;
import java.util.stream.Stream;

/**
 * One run's effect on one topic's completeness. Only the clock and the offsets advance it, never an event's time.
 *
 * @param complete the directories to mark
 */
record CompletenessAdvance(Completeness state, SortedSet<String> complete) {
    private static final long DAY = Duration.ofDays(1).toMillis();

    /**
     * What a run saw of a topic.
     *
     * @param ripe the time of its snapshot, less the grace
     * @param log the topic in that snapshot
     * @param positions its positions after the run
     * @param restarted whether a log was replaced or truncated, so that earlier snapshots mean nothing
     * @param written the directories of the run's data files
     * @param audit the run's counts, in buckets {@code auditBucket} wide
     * @param suspect for each partition, the first offset of an excessive quarantine that is still there
     * @param expiredThrough on its first run, the latest time of which Kafka may have deleted records; otherwise 0
     */
    record Seen(
            long ripe,
            ClusterSnapshot.Topic log,
            TopicState positions,
            boolean restarted,
            Set<String> written,
            List<AuditCount> audit,
            long auditBucket,
            Map<Integer, Long> suspect,
            long expiredThrough) {}

    static CompletenessAdvance of(Optional<Completeness> saved, Seen seen, DirectoryPeriods periods) {
        long ripe = periods.startOf(seen.ripe());
        Completeness before = saved.orElseGet(() -> Completeness.beginningAt(
                Math.min(ripe, periods.startOf(seen.ripe() - DAY)),
                seen.expiredThrough() == 0 ? 0 : periods.endOf(seen.expiredThrough())));
        List<Completeness.Target> targets = targets(before, seen, ripe);
        long through = before.through();
        while (!targets.isEmpty() && seen.suspect().isEmpty() && isReached(targets.get(0), seen.positions())) {
            through = targets.remove(0).through();
        }
        if (targets.size() > 2) {
            targets.remove(1);
        }

        Set<String> unmarked = new TreeSet<>(before.unmarked());
        unmarked.addAll(olderThan(before, seen.audit(), seen.auditBucket(), seen.written(), periods));
        SortedSet<String> complete = new TreeSet<>();
        if (through > 0 && seen.suspect().isEmpty()) {
            complete.addAll(unmarked);
            unmarked.clear();
            complete.addAll(
                    periods.between(Math.max(Math.max(before.since(), before.earliest()), before.through()), through));
            if (!complete.isEmpty()) {
                complete.removeAll(periods.openAt(through));
            }
        }
        long late = seen.audit().stream()
                .filter(count -> count.start() < before.through())
                .mapToLong(AuditCount::count)
                .sum();
        return new CompletenessAdvance(
                new Completeness(
                        through,
                        before.since(),
                        before.earliest(),
                        before.sample(),
                        before.pluginLayout(),
                        targets,
                        List.copyOf(unmarked),
                        before.withheld(),
                        seen.suspect(),
                        before.late() + late),
                complete);
    }

    /** The same where fields name directories too. Only those that have got records are marked, so each waits in the state until then. */
    static CompletenessAdvance byFields(
            Optional<Completeness> saved,
            Seen seen,
            DirectoryPeriods periods,
            Function<String, Optional<MarkerPlaces.Place>> placeOf) {
        Completeness state = of(saved, seen, periods).state();
        SortedSet<String> complete = new TreeSet<>();
        List<String> open = new ArrayList<>();
        Stream.concat(saved.stream().flatMap(before -> before.unmarked().stream()), seen.written().stream())
                .flatMap(directory -> placeOf.apply(directory).stream())
                .filter(place -> place.start() >= state.earliest())
                .forEach(place -> (place.end() <= state.through()
                                        && seen.suspect().isEmpty()
                                ? complete
                                : open)
                        .add(place.directory()));
        return new CompletenessAdvance(state.waitingFor(open, state.withheld(), state.suspect()), complete);
    }

    /** Those of the written directories that may be marked, but lie before {@code since}, in periods that no run will pass through. */
    static List<String> olderThan(
            Completeness state, List<AuditCount> audit, long bucket, Set<String> written, DirectoryPeriods periods) {
        return audit.stream()
                .map(AuditCount::start)
                .distinct()
                .flatMap(start ->
                        periods
                                .between(Math.max(start, state.earliest()), Math.min(state.since(), start + bucket))
                                .stream())
                .filter(written::contains)
                .toList();
    }

    private static List<Completeness.Target> targets(Completeness before, Seen seen, long ripe) {
        List<Completeness.Target> targets = new ArrayList<>(seen.restarted() ? List.of() : before.targets());
        targets.removeIf(target -> isOfAnotherLog(target, seen.log()));
        long promised = targets.isEmpty()
                ? before.through()
                : targets.get(targets.size() - 1).through();
        // A snapshot that lacks a partition says nothing of what that partition holds.
        if (ripe > promised && seen.log().logs().size() == seen.log().size()) {
            Map<Integer, Long> ends = new TreeMap<>();
            seen.log().logs().forEach((partition, log) -> ends.put(partition, log.end()));
            targets.add(new Completeness.Target(ripe, ends));
        }
        return targets;
    }

    /** A snapshot that has more than the log now has could never be reached. */
    private static boolean isOfAnotherLog(Completeness.Target target, ClusterSnapshot.Topic topic) {
        return target.ends().entrySet().stream().anyMatch(end -> {
            ClusterSnapshot.Log log = topic.logs().get(end.getKey());
            return end.getKey() >= topic.size() || (log != null && log.end() < end.getValue());
        });
    }

    private static boolean isReached(Completeness.Target target, TopicState state) {
        return target.ends().entrySet().stream().allMatch(end -> {
            Position position = state.partitions().get(end.getKey());
            return position != null && position.next() >= end.getValue();
        });
    }
}
