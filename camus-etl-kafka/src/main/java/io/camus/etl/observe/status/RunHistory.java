package io.camus.etl.observe.status;

import io.camus.etl.model.AuditCount;
import io.camus.etl.model.Commit;
import io.camus.etl.model.Completeness;
import io.camus.etl.model.RecordCounts;
import io.camus.etl.observe.status.Status.Hour;
import io.camus.etl.observe.status.Status.Hours;
import io.camus.etl.observe.status.Status.Lag;
import io.camus.etl.observe.status.Status.Run;
import io.camus.etl.run.commit.CommitHistory;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;

/** What the retained commits tell of some topics, gathered in one pass. */
final class RunHistory {
    static final int HOURS = 24;

    private static final long HOUR = Duration.ofHours(1).toMillis();
    private static final int RUNS_PER_TOPIC = 5;

    private final long firstHour;
    private final long prunedBefore;
    private final List<Run> runs = new ArrayList<>();
    private final Map<String, List<Run>> topicRuns = new HashMap<>();
    private final Map<String, Lag> lags = new HashMap<>();
    private final Map<String, Long> through = new HashMap<>();
    /** For each topic: the records before the first hour, in each hour, and after the last. */
    private final Map<String, long[]> counts = new HashMap<>();

    private Set<String> unpublished = Set.of();

    RunHistory(List<CommitHistory.Entry> entries, Set<Long> published, Predicate<String> wanted, long currentHour) {
        this.firstHour = currentHour - (HOURS - 1) * HOUR;
        this.prunedBefore = entries.isEmpty() || entries.get(0).commit().number() == 1
                ? Long.MIN_VALUE
                : entries.get(0).commit().time();
        for (CommitHistory.Entry entry : entries) {
            unpublished = published.contains(entry.commit().number())
                    ? Set.of()
                    : entry.details().files().stream()
                            .map(file -> file.partition().topic())
                            .collect(Collectors.toSet());
            // A commit's word that a period is complete holds only once the topic's files are in place.
            for (Map.Entry<String, Completeness> topic :
                    entry.commit().complete().entrySet()) {
                if (!unpublished.contains(topic.getKey()) && topic.getValue().through() > 0) {
                    through.put(topic.getKey(), topic.getValue().through());
                }
            }
            addRun(entry, wanted);
            entry.details().audit().forEach(this::count);
        }
    }

    private void addRun(CommitHistory.Entry entry, Predicate<String> wanted) {
        Commit commit = entry.commit();
        Map<String, Long> left = entry.details().lag();
        left.forEach((topic, lag) -> lags.put(topic, new Lag(lag, null, false, commit.time())));
        RecordCounts total = RecordCounts.NONE;
        // A reload reads records that an earlier commit has counted. Only its audit counts, which are corrections, are
        // new.
        Map<String, RecordCounts> loaded =
                commit.kind() == Commit.Kind.RELOAD ? Map.of() : entry.details().countsByTopic();
        for (Map.Entry<String, RecordCounts> topic : loaded.entrySet()) {
            if (wanted.test(topic.getKey())) {
                total = total.plus(topic.getValue());
                topicRuns
                        .computeIfAbsent(topic.getKey(), name -> new ArrayList<>())
                        .add(run(commit, topic.getValue(), left.get(topic.getKey())));
            }
        }
        // A topic that was held is no less behind than it was before.
        long lag = commit.topics().entrySet().stream()
                .filter(topic ->
                        wanted.test(topic.getKey()) && !topic.getValue().missing())
                .map(topic -> lag(topic.getKey()).records())
                .mapToLong(records -> records == null ? 0 : records)
                .sum();
        runs.add(run(commit, total, left.isEmpty() ? null : Long.valueOf(lag)));
    }

    private static Run run(Commit commit, RecordCounts counts, @Nullable Long lag) {
        return new Run(
                commit.number(),
                commit.time(),
                commit.kind(),
                counts.written(),
                counts.quarantined(),
                counts.skipped(),
                counts.bytes(),
                lag);
    }

    private void count(AuditCount count) {
        int column = count.start() < firstHour ? 0 : (int) Math.min(HOURS, (count.start() - firstHour) / HOUR) + 1;
        counts.computeIfAbsent(count.topic(), topic -> new long[HOURS + 2])[column] += count.count();
    }

    List<Run> runs() {
        return List.copyOf(runs);
    }

    List<Run> runs(String topic) {
        List<Run> all = topicRuns.getOrDefault(topic, List.of());
        return List.copyOf(all.subList(Math.max(0, all.size() - RUNS_PER_TOPIC), all.size()));
    }

    /** The lag that the last load to look at the topic left. */
    Lag lag(String topic) {
        return lags.getOrDefault(topic, new Lag(null, null, false, null));
    }

    Optional<Long> completeThrough(String topic) {
        return Optional.ofNullable(through.get(topic));
    }

    boolean hasUnpublishedFiles(String topic) {
        return unpublished.contains(topic);
    }

    /** An hour before {@code earliest} is never complete. */
    Hours hours(String topic, long earliest) {
        // A reload may take back records of commits that are pruned.
        long[] columns = LongStream.of(counts.getOrDefault(topic, new long[HOURS + 2]))
                .map(count -> Math.max(0, count))
                .toArray();
        long complete = through.getOrDefault(topic, Long.MIN_VALUE);
        List<Hour> recent = IntStream.range(0, HOURS)
                .mapToObj(hour -> {
                    long start = firstHour + hour * HOUR;
                    return new Hour(
                            start,
                            columns[hour + 1],
                            start >= earliest && start + HOUR <= complete,
                            start < prunedBefore);
                })
                .toList();
        return new Hours(columns[0], recent, columns[HOURS + 1]);
    }
}
