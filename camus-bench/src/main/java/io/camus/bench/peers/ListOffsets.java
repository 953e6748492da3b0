package io.camus.bench.peers;

import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.OffsetSpec;
import org.apache.kafka.common.TopicPartition;

/** The floor of an idle run: it connects, and asks where a topic's partitions end. */
public final class ListOffsets {
    private ListOffsets() {}

    /** Takes the brokers and the topic. */
    public static void main(String[] args) throws Exception {
        try (Admin admin = Admin.create(Map.of("bootstrap.servers", args[0]))) {
            Map<TopicPartition, OffsetSpec> ends =
                    admin.describeTopics(List.of(args[1])).allTopicNames().get().values().stream()
                            .flatMap(topic -> topic.partitions().stream())
                            .collect(Collectors.toMap(
                                    info -> new TopicPartition(args[1], info.partition()),
                                    info -> OffsetSpec.latest()));
            System.out.println(admin.listOffsets(ends).all().get());
        }
    }
}
