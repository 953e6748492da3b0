package io.camus.etl.legacy;

import io.camus.etl.model.Change;
import io.camus.etl.model.Commit;
import io.camus.etl.model.Details;
import io.camus.etl.model.Jump;
import io.camus.etl.model.PartitionId;
import io.camus.etl.model.Position;
import io.camus.etl.model.Snapshot;
import io.camus.etl.model.TopicState;
import io.camus.etl.plan.Planner;
import io.camus.etl.repair.Reposition;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.SortedMap;
import java.util.SortedSet;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.Collectors;

/**
 * The original's offsets as a change to the ledger.
 *
 * @param beyond the offsets that lie past the end of their log; their topics are left as the ledger has them
 */
public record Import(Change change, List<Reposition.Move> moves, Map<PartitionId, Long> beyond) {
    /**
     * Merges offsets into a commit's. No position moves back: what either side has loaded is in the files.
     *
     * @param seen the newest execution that the ledger accounts for afterwards
     * @param now epoch milliseconds
     */
    public static Import of(Commit last, Snapshot snapshot, Map<PartitionId, Long> offsets, String seen, long now) {
        Map<PartitionId, Long> beyond = new TreeMap<>(offsets);
        beyond.entrySet()
                .removeIf(offset -> snapshot.log(offset.getKey())
                        .map(log -> offset.getValue() <= log.end())
                        .orElseGet(() -> {
                            Snapshot.Topic topic =
                                    snapshot.topics().get(offset.getKey().topic());
                            return topic == null
                                    || offset.getKey().partition() < topic.size()
                                    || offset.getValue() == 0;
                        }));
        Set<String> refused = beyond.keySet().stream().map(PartitionId::topic).collect(Collectors.toSet());
        SortedMap<String, TopicState> topics = new TreeMap<>(last.topics());
        List<Reposition.Move> moves = new ArrayList<>();
        List<Jump> jumps = new ArrayList<>();
        for (String name : offsets.keySet().stream()
                .map(PartitionId::topic)
                .distinct()
                .filter(name -> !refused.contains(name))
                .toList()) {
            TopicState saved = last.topics().get(name);
            Snapshot.Topic topic = snapshot.topics().get(name);
            boolean otherLog = topic != null && Planner.isRecreated(saved, topic);
            SortedMap<Integer, Position> positions = new TreeMap<>(saved == null ? Map.of() : saved.partitions());
            SortedSet<Integer> numbers = new TreeSet<>(positions.keySet());
            numbers.addAll(topic == null ? Set.of() : topic.logs().keySet());
            offsets.keySet().stream().filter(id -> id.topic().equals(name)).forEach(id -> numbers.add(id.partition()));
            for (int number : numbers) {
                PartitionId id = new PartitionId(name, number);
                Position old = positions.get(number);
                long next = Math.max(offsets.getOrDefault(id, 0L), old == null || otherLog ? 0 : old.next());
                // To the original, no offset and offset 0 both mean the start of the log.
                long to = next > 0
                        ? next
                        : snapshot.log(id).map(Snapshot.Log::start).orElse(0L);
                moves.add(new Reposition.Move(name, number, old == null ? -1 : old.next(), to, 0, 0));
                if (old == null) {
                    positions.put(number, Position.at(to));
                } else if (old.next() != to || otherLog) {
                    jumps.add(new Jump(id, Jump.Reason.IMPORTED, old.next(), to, now));
                    positions.put(number, old.movedTo(to));
                }
                snapshot.log(id)
                        .ifPresent(
                                log -> positions.computeIfPresent(number, (unused, position) -> position.seenIn(log)));
            }
            topics.put(name, new TopicState(topic != null ? topic.id() : saved != null ? saved.id() : "", positions));
        }
        return new Import(
                new Change(
                        Commit.Kind.IMPORT,
                        snapshot.clusterId(),
                        topics,
                        new Details(jumps, List.of(), List.of(), List.of()),
                        Optional.of(seen)),
                moves,
                beyond);
    }
}
