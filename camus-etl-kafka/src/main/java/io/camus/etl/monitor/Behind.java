package io.camus.etl.monitor;

import io.camus.core.cli.Table;
import io.camus.etl.status.Backlog;
import java.util.List;
import java.util.stream.Collectors;

/** The partitions of a topic whose waiting records are in danger from retention, as the status judges that. */
record Behind(String topic, List<Integer> partitions) {
    static List<Behind> in(Backlog backlog, long now) {
        return backlog.snapshot().topics().keySet().stream()
                .map(name -> new Behind(name, backlog.endangered(name, now)))
                .filter(topic -> !topic.partitions().isEmpty())
                .toList();
    }

    String describe() {
        return "Topic %s is falling behind: in %s (%s) the records that wait have used over half of the retention. Run more often or with higher limits, before Kafka deletes them."
                .formatted(
                        topic,
                        Table.count(partitions.size(), "partition"),
                        partitions.stream().map(String::valueOf).collect(Collectors.joining(", ")));
    }
}
