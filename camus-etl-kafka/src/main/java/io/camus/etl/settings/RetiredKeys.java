package io.camus.etl.settings;

import java.util.HashMap;
import java.util.Map;
import java.util.stream.Stream;

/** The original Camus's keys that have no effect here, each with what takes its place. */
final class RetiredKeys {
    private RetiredKeys() {}

    static Map<String, String> all() {
        Map<String, String> keys = new HashMap<>();
        add(
                keys,
                "A run fetches only records that it knows are there, and never waits for more.",
                "kafka.fetch.request.max.wait",
                "kafka.fetch.request.min.bytes");
        add(keys, "The Kafka client numbers its own requests.", "kafka.fetch.request.correlationid");
        add(keys, "Use `kafka.fetch.buffer.size`.", "kafka.client.buffer.size");
        add(keys, "Use `kafka.timeout.value`.", "kafka.client.so.timeout");
        add(keys, "Use `kafka.brokers`.", "brokers.uri");
        add(
                keys,
                "ZooKeeper is asked only for the brokers, under the chroot in `zookeeper.hosts` and within `kafka.timeout.value`.",
                "zookeeper.*");
        add(keys, "Use `etl.destination.path.topic.sub.dir`.", "etl.hourly", "etl.daily");
        add(keys, "No file is ever overwritten: one whose name is taken gets another.", "etl.destination.overwrite");
        add(
                keys,
                "Use `camus.ledger.retained.commits`. The original's history is never pruned.",
                "etl.execution.history.max.of.quota",
                "etl.basedir.quota.overide");
        add(
                keys,
                "Use `max.decoder.exceptions.to.print`, and the `replay` command.",
                "etl.max.errors.to.print.from.file");
        add(keys, "Each record's schema is found by its id, whatever its subject.", "is.new.producer");
        add(
                keys,
                "Give the service's URL in `camus.topics.url`, and set `camus.topics.json.path` to `/streams/*/topics`.",
                "eventstreamconfig.*");
        add(keys, "Use `etl.run.tracking.post`.", "post.tracking.counts.to.kafka");
        return Map.copyOf(keys);
    }

    private static void add(Map<String, String> keys, String instead, String... names) {
        Stream.of(names).forEach(name -> keys.put(name, instead));
    }
}
