package io.camus.etl.admin.verify;

import static java.util.Objects.requireNonNull;

import io.camus.core.destination.PartitionId;
import io.camus.etl.kafka.KafkaCluster;
import io.camus.etl.kafka.LogRecounter;
import io.camus.etl.model.ClusterSnapshot;
import io.camus.etl.model.Commit;
import io.camus.etl.model.CoveredRange;
import io.camus.etl.model.PositionJump;
import io.camus.etl.run.commit.CommitHistory;
import io.camus.etl.run.plan.PlannedRun;
import io.camus.etl.run.plan.Planner;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.apache.hadoop.conf.Configuration;

/**
 * The ledger's counts beside Kafka's.
 *
 * @param recounted the records that Kafka still has of those that were read
 * @param gone the records read from logs that have since expired, been truncated or been replaced
 * @param doubts the shortfalls that compaction would explain, in topics whose configuration Kafka does not give
 */
record KafkaCheck(long recounted, long gone, List<String> problems, List<String> doubts) {
    static KafkaCheck of(CommitHistory history, Configuration conf) {
        if (history.entries().isEmpty()) {
            return new KafkaCheck(0, 0, List.of(), List.of());
        }
        Commit last = history.entries().get(history.entries().size() - 1).commit();
        long recounted = 0;
        List<String> problems = new ArrayList<>();
        List<String> doubts = new ArrayList<>();
        try (KafkaCluster cluster = new KafkaCluster(conf, () -> false);
                LogRecounter recount = new LogRecounter(conf)) {
            ClusterSnapshot snapshot = cluster.snapshot(name -> last.topics().containsKey(name));
            PlannedRun.requireSameCluster(last, snapshot, conf);
            snapshot.unavailable()
                    .forEach(hold -> problems.add(
                            "Topic " + hold.topic() + " can't be recounted in full: " + hold.reason() + "."));
            Map<String, Boolean> compaction =
                    cluster.compaction(snapshot.topics().keySet());
            for (CoveredRange span : spans(history, snapshot)) {
                long found = recount.count(span.partition(), span.start(), span.end());
                long read = span.counts().read();
                Boolean isCompacted = compaction.get(span.partition().topic());
                String difference = "Kafka has %d records in %s, offsets %d to %d, but the ledger accounts for %d."
                        .formatted(found, span.partition(), span.start(), span.end() - 1, read);
                if (found < read && isCompacted == null) {
                    doubts.add(
                            difference
                                    + " That is right if the topic is compacted, which Kafka does not tell this user. Grant it DescribeConfigs to be sure.");
                } else if (found > read || (found < read && Boolean.FALSE.equals(isCompacted))) {
                    problems.add(difference);
                }
                recounted += Math.min(found, read);
            }
        }
        long read = loads(history)
                .flatMap(entry -> entry.details().ranges().stream())
                .mapToLong(range -> range.counts().read())
                .sum();
        return new KafkaCheck(recounted, read - recounted, problems, doubts);
    }

    private static Stream<CommitHistory.Entry> loads(CommitHistory history) {
        return history.entries().stream().filter(entry -> entry.commit().kind() == Commit.Kind.LOAD);
    }

    /** The ranges that Kafka still has as they were, with neighbours joined. */
    private static List<CoveredRange> spans(CommitHistory history, ClusterSnapshot snapshot) {
        Map<PartitionId, List<CoveredRange>> spans = new TreeMap<>();
        loads(history).forEach(entry -> {
            entry.details().jumps().stream()
                    .filter(jump -> jump.reason() == PositionJump.Reason.TRUNCATED)
                    .forEach(jump -> spans.remove(jump.partition()));
            for (CoveredRange range : entry.details().ranges()) {
                PartitionId id = range.partition();
                boolean intact = snapshot.log(id)
                                .filter(log -> log.start() <= range.start() && range.end() <= log.stableEnd())
                                .isPresent()
                        && !Planner.isRecreated(
                                entry.commit().topics().get(id.topic()),
                                requireNonNull(snapshot.topics().get(id.topic())));
                if (intact) {
                    spans.computeIfAbsent(id, key -> new ArrayList<>()).add(range);
                }
            }
        });
        return CoveredRange.joined(spans.values().stream().flatMap(List::stream).toList());
    }
}
