package io.camus.etl.status;

import io.camus.etl.model.Commit;
import io.camus.etl.model.PartitionId;
import io.camus.etl.model.Position;
import io.camus.etl.model.Retention;
import io.camus.etl.model.Snapshot;
import io.camus.etl.model.TopicState;
import io.camus.etl.plan.Planner;
import io.camus.etl.status.Status.Expiry;
import io.camus.etl.status.Status.Lag;
import io.camus.etl.status.Status.Risk;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * What waits in Kafka beyond the positions of a commit.
 *
 * @param oldest the timestamp of each partition's first waiting record, where it is known
 */
public record Backlog(Commit last, Snapshot snapshot, Map<PartitionId, Long> oldest, Map<String, Retention> retention) {
    static final Expiry UNKNOWN = new Expiry(Risk.UNKNOWN, null, 0);

    /** A partition's log, and the position in it. */
    private record Part(PartitionId id, Snapshot.Log log, Position position) {
        long first() {
            return Math.max(position.next(), log.start());
        }

        long waiting() {
            return Math.max(0, log.end() - first());
        }
    }

    /** The first waiting offset of each partition that has one. */
    public static Map<PartitionId, Long> firstOffsets(Commit last, Snapshot snapshot) {
        Map<PartitionId, Long> offsets = new TreeMap<>();
        snapshot.topics().keySet().stream()
                .flatMap(name -> parts(last, snapshot, name).stream())
                .filter(part -> part.waiting() > 0)
                .forEach(part -> offsets.put(part.id(), part.first()));
        return offsets;
    }

    private static List<Part> parts(Commit last, Snapshot snapshot, String name) {
        Snapshot.Topic topic = snapshot.topics().get(name);
        if (topic == null) {
            return List.of();
        }
        TopicState saved = last.topics().get(name);
        List<Part> parts = new ArrayList<>();
        topic.logs().forEach((number, log) -> {
            PartitionId id = new PartitionId(name, number);
            Optional<Position> position = Planner.isRecreated(saved, topic) ? Optional.empty() : last.position(id);
            parts.add(new Part(id, log, position.orElseGet(() -> Position.at(log.start()))));
        });
        return parts;
    }

    private boolean isWhole(String name) {
        Snapshot.Topic topic = snapshot.topics().get(name);
        return topic != null && topic.logs().size() == topic.size();
    }

    /** Empty unless every partition answered. */
    Optional<Lag> lag(String name, long now) {
        if (!isWhole(name)) {
            return Optional.empty();
        }
        List<Part> parts = parts(last, snapshot, name);
        long records = parts.stream()
                .mapToLong(
                        part -> Math.max(0, part.log().end() - part.position().next()))
                .sum();
        List<@Nullable Long> ages = new ArrayList<>();
        parts.forEach(part -> ages.add(age(part, now)));
        long age = ages.stream().filter(Objects::nonNull).max(Long::compare).orElse(0L);
        return Optional.of(new Lag(records, age == 0 && ages.contains(null) ? null : Long.valueOf(age), true, now));
    }

    private @Nullable Long age(Part part, long now) {
        if (part.waiting() == 0) {
            return 0L;
        }
        Long time = oldest.get(part.id());
        return time == null ? null : Long.valueOf(Math.max(0, now - time));
    }

    /** A topic is in danger once what waits in a partition has used half of the time or of the bytes that are kept. */
    Expiry expiry(String name, long now) {
        Retention kept = retention.get(name);
        List<Risk> risks = new ArrayList<>(List.of(isWhole(name) ? Risk.SAFE : Risk.UNKNOWN));
        List<Long> left = new ArrayList<>();
        long expired = 0;
        for (Part part : parts(last, snapshot, name)) {
            expired += part.first() - part.position().next();
            if (part.waiting() == 0) {
                continue;
            }
            Long age = age(part, now);
            if (kept == null || (kept.millis() > 0 && age == null)) {
                risks.add(Risk.UNKNOWN);
            } else if (kept.millis() > 0 && age != null) {
                left.add(Math.max(0, kept.millis() - age));
                risks.add(age >= kept.millis() / 2 ? Risk.DANGER : Risk.SAFE);
            }
            // The size of a record is only a guess until a run has read some.
            if (kept != null
                    && kept.bytes() > 0
                    && part.waiting() * part.position().recordBytes() >= kept.bytes() / 2) {
                risks.add(Risk.DANGER);
            }
        }
        return new Expiry(
                expired > 0
                        ? Risk.LOSING
                        : risks.stream().max(Comparator.naturalOrder()).orElseThrow(),
                left.stream().min(Long::compare).orElse(null),
                expired);
    }

    /** Where the logs are not what the ledger expects. */
    List<String> concerns(String name) {
        List<String> concerns = new ArrayList<>();
        snapshot.unavailable().stream()
                .filter(hold -> hold.topic().equals(name))
                .forEach(hold -> concerns.add((hold.partition() < 0 ? "The topic" : "Partition " + hold.partition())
                        + " can't be read: " + hold.reason().replaceFirst("\\.$", "") + "."));
        Snapshot.Topic topic = snapshot.topics().get(name);
        if (topic == null && concerns.isEmpty()) {
            concerns.add("Kafka does not have this topic.");
        } else if (topic != null && Planner.isRecreated(last.topics().get(name), topic)) {
            concerns.add("The topic was deleted and created again since the last run.");
        }
        parts(last, snapshot, name).stream()
                .filter(part -> part.position().next() > part.log().end())
                .forEach(part -> concerns.add("Partition %d ends at offset %d, but was loaded up to %d."
                        .formatted(
                                part.id().partition(),
                                part.log().end(),
                                part.position().next())));
        return concerns;
    }
}
