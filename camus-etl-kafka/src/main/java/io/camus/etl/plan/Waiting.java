package io.camus.etl.plan;

import static java.util.Objects.requireNonNull;

import io.camus.etl.kafka.Cluster;
import io.camus.etl.kafka.FirstRecords;
import io.camus.etl.model.Jump;
import io.camus.etl.model.PartitionId;
import io.camus.etl.model.Plan;
import io.camus.etl.model.Range;
import io.camus.etl.model.Retention;
import io.camus.etl.model.Snapshot;
import io.camus.etl.model.Wait;
import io.camus.etl.settings.LoadCatalog;
import io.camus.etl.settings.TopicSettings;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.BooleanSupplier;
import java.util.stream.Collectors;
import org.apache.hadoop.conf.Configuration;
import org.apache.kafka.common.KafkaException;

/** Finds the ranges of a plan that wait for more data. Kafka is asked only about those that are small. */
public final class Waiting {
    private final Map<String, Patience> patience = new HashMap<>();
    private final List<Range> small;

    public Waiting(Plan plan, Configuration conf) {
        Set<PartitionId> moved = plan.jumps().stream().map(Jump::partition).collect(Collectors.toSet());
        plan.movedTopics().forEach(topic -> {
            Configuration own = LoadCatalog.CATALOG.forTopic(conf, topic);
            patience.put(topic, new Patience(TopicSettings.WAIT_BYTES.from(own), TopicSettings.WAIT_AGE.from(own)));
        });
        this.small = plan.ranges().stream()
                .filter(range ->
                        !moved.contains(range.partition()) && patienceOf(range).isSmall(range))
                .toList();
    }

    List<Wait> find(Snapshot snapshot, Cluster cluster, Configuration conf, BooleanSupplier cancelled, long now) {
        if (small.isEmpty()) {
            return List.of();
        }
        try {
            Map<PartitionId, Long> starts = small.stream().collect(Collectors.toMap(Range::partition, Range::start));
            return judge(
                    FirstRecords.times(starts, snapshot, conf, cancelled),
                    cluster.retention(
                            starts.keySet().stream().map(PartitionId::topic).collect(Collectors.toSet())),
                    now);
        } catch (KafkaException e) {
            // The pull meets the same trouble, and reports it by partition.
            return List.of();
        }
    }

    /** Decides by the timestamps of the first unread records, and by what each topic keeps. */
    public List<Wait> judge(Map<PartitionId, Long> firstTimes, Map<String, Retention> retention, long now) {
        return small.stream()
                .flatMap(range -> patienceOf(range)
                        .judge(
                                range,
                                firstTimes.get(range.partition()),
                                retention.get(range.partition().topic()),
                                now)
                        .stream())
                .toList();
    }

    private Patience patienceOf(Range range) {
        return requireNonNull(patience.get(range.partition().topic()));
    }
}
