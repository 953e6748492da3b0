package io.camus.etl.monitor;

import io.camus.core.cli.Table;
import io.camus.etl.model.Commit;
import io.camus.etl.model.PartitionId;
import io.camus.etl.model.Position;
import io.camus.etl.model.Snapshot;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;

/** The partitions of a topic whose offsets lie in the oldest quarter of their logs, which retention takes next. */
record Behind(String topic, List<Integer> partitions) {
    static List<Behind> after(Commit commit, Snapshot snapshot) {
        List<Behind> behind = new ArrayList<>();
        snapshot.topics().forEach((name, topic) -> {
            List<Integer> partitions = new ArrayList<>();
            topic.logs().forEach((number, log) -> {
                long next = commit.position(new PartitionId(name, number))
                        .map(Position::next)
                        .orElse(log.start());
                if (isInOldestQuarter(next, log.start(), log.end())) {
                    partitions.add(number);
                }
            });
            if (!partitions.isEmpty()) {
                behind.add(new Behind(name, partitions));
            }
        });
        return behind;
    }

    static boolean isInOldestQuarter(long next, long start, long end) {
        return start < end && next - start < (end - start) / 4.0;
    }

    String describe() {
        return "Topic %s is falling behind: in %s (%s) the next offset to load is in the oldest quarter of the log. Run more often or with higher limits, before Kafka deletes those records."
                .formatted(
                        topic,
                        Table.count(partitions.size(), "partition"),
                        partitions.stream().map(String::valueOf).collect(Collectors.joining(", ")));
    }
}
