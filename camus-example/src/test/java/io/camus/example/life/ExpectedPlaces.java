package io.camus.example.life;

import java.time.Instant;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.Collections;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SortedMap;
import java.util.SortedSet;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Where each event must be, by the manual alone. It knows nothing of files, commits or schemas. */
final class ExpectedPlaces {
    /** How the sweep tells duplicates. */
    enum Dedup {
        NONE,
        KEY,
        LATEST,
        WHOLE
    }

    /** An event at its place in one of the topic's successive logs. */
    record Sent(Event event, int log, int partition, int offset) {
        @Override
        public String toString() {
            return "log %d, partition %d, offset %d at %s".formatted(log, partition, offset, event.time());
        }
    }

    /** What one load made of a sent event. A position that is moved back gives it a second copy. */
    record Copy(int number, Sent sent, Event event) {}

    /** The load's settings, as far as they change what must be where. */
    record Rules(Instant rejectBefore, boolean dropsEmail) {
        boolean rejects(Event event) {
            return event.isGarbage() || event.time().isBefore(rejectBefore);
        }
    }

    /** How far a copy has come. */
    enum Stage {
        FRESH,
        SWEPT,
        CLEANED
    }

    static final int PARTITIONS = 2;

    private final List<List<Sent>> logs = new ArrayList<>();
    private final int[] positions = new int[PARTITIONS];
    private final Map<Copy, Stage> copies = new LinkedHashMap<>();
    private final Batches batches = new Batches();
    private final List<Sent> quarantine = new ArrayList<>();
    private final SortedMap<Instant, List<Event>> swept = new TreeMap<>();
    /** Swept days that hold replaced records, until a sweep makes them again from their sources. */
    private final SortedSet<Instant> stale = new TreeSet<>();

    private final Set<Instant> expired = new HashSet<>();
    private int copiesMade;
    private int log = -1;
    private boolean hasUnseenLog;

    ExpectedPlaces() {
        recreate();
        hasUnseenLog = false;
    }

    void recreate() {
        log++;
        hasUnseenLog = true;
        logs.clear();
        IntStream.range(0, PARTITIONS).forEach(unused -> logs.add(new ArrayList<>()));
        Arrays.fill(positions, 0);
    }

    void produce(Event event, int partition) {
        logs.get(partition)
                .add(new Sent(event, log, partition, logs.get(partition).size()));
    }

    List<Sent> log(int partition) {
        return logs.get(partition);
    }

    int position(int partition) {
        return positions[partition];
    }

    /** What a run or a replay did: the copies that it made, and whether it must exit 3. */
    record Outcome(List<Copy> loaded, boolean needsAttention) {}

    Outcome run(Rules rules) {
        List<Sent> read = new ArrayList<>();
        for (int partition = 0; partition < PARTITIONS; partition++) {
            read.addAll(
                    log(partition).subList(positions[partition], log(partition).size()));
            positions[partition] = log(partition).size();
        }
        batches.tieByPartition(read);
        Outcome outcome = load(read, rules);
        boolean metGap = hasUnseenLog;
        hasUnseenLog = false;
        return new Outcome(outcome.loaded(), outcome.needsAttention() || metGap);
    }

    Outcome replay(Rules rules) {
        List<Sent> waiting = List.copyOf(quarantine);
        quarantine.clear();
        batches.tieByPartition(waiting);
        return load(waiting, rules);
    }

    /** Replaces all that was made of some records by one new copy of each, or one place in the quarantine. */
    Outcome reload(Collection<Sent> records, Collection<Instant> damagedDays, Rules rules) {
        stale.addAll(damagedDays);
        stale.addAll(daysThatAbsorbed(records));
        copies.keySet().removeIf(copy -> records.contains(copy.sent()));
        quarantine.removeAll(records);
        return load(records, rules);
    }

    private Outcome load(Collection<Sent> records, Rules rules) {
        List<Copy> loaded = new ArrayList<>();
        for (Sent sent : records) {
            if (rules.rejects(sent.event())) {
                quarantine.add(sent);
            } else {
                loaded.add(new Copy(
                        copiesMade++, sent, rules.dropsEmail() ? sent.event().withoutEmail() : sent.event()));
            }
        }
        loaded.forEach(copy -> copies.put(copy, Stage.FRESH));
        return new Outcome(loaded, loaded.size() < records.size());
    }

    Batches batches() {
        return batches;
    }

    /** Whether Kafka still has a record. */
    boolean isInKafka(Sent sent) {
        return sent.log() == log;
    }

    /** Whether loading a record by some rules would leave it where it is, and as many times. */
    boolean isInPlace(Sent sent, Rules rules) {
        List<Integer> found = List.of(copiesOf(sent).size(), Collections.frequency(quarantine, sent));
        return found.equals(rules.rejects(sent.event()) ? List.of(0, 1) : List.of(1, 0));
    }

    List<Copy> copiesOf(Sent sent) {
        return copiesAt(Stage.values()).filter(copy -> copy.sent().equals(sent)).toList();
    }

    Stream<Copy> copiesAt(Stage... stages) {
        return copies.keySet().stream().filter(copy -> List.of(stages).contains(copies.get(copy)));
    }

    /** The copies that a swept day stands for, whether or not it dropped them as duplicates. */
    private Stream<Copy> absorbed() {
        return copiesAt(Stage.SWEPT, Stage.CLEANED)
                .filter(copy -> !expired.contains(copy.event().day()));
    }

    Set<Instant> daysThatAbsorbed(Collection<Sent> records) {
        return absorbed()
                .filter(copy -> records.contains(copy.sent()))
                .map(copy -> copy.event().day())
                .collect(Collectors.toSet());
    }

    void accept() {
        quarantine.clear();
    }

    /** Moves a position. What Kafka will give again leaves the quarantine. */
    void move(int partition, int offset) {
        if (offset < positions[partition] || hasUnseenLog) {
            // A new log may have the very same event at the same offset.
            for (Sent again : log(partition).subList(offset, log(partition).size())) {
                quarantine.removeIf(
                        sent -> sent.equals(new Sent(again.event(), sent.log(), partition, again.offset())));
            }
        }
        positions[partition] = offset;
        hasUnseenLog = false;
    }

    /** Whether loading again from an offset would put a swept record into its day twice. */
    boolean isSweptFrom(int partition, int offset) {
        return absorbed()
                .map(Copy::sent)
                .anyMatch(sent -> sent.log() == log && sent.partition() == partition && sent.offset() >= offset);
    }

    /** Their offsets can't be told from those of the present log, so they too may keep a position from going back. */
    boolean hasSweptAnEarlierLog() {
        return absorbed().anyMatch(copy -> copy.sent().log() < log);
    }

    SortedSet<Instant> daysToSweep() {
        return Stream.concat(
                        stale.stream(),
                        copiesAt(Stage.FRESH).map(copy -> copy.event().day()))
                .filter(day -> !expired.contains(day))
                .collect(Collectors.toCollection(TreeSet::new));
    }

    SortedSet<Instant> staleDays() {
        return new TreeSet<>(stale);
    }

    /** The events that a sweep of a day would read, in groups that are duplicates of each other. */
    Collection<List<Event>> duplicates(Instant day, Dedup dedup) {
        Map<Object, List<Event>> groups = new LinkedHashMap<>();
        (stale.contains(day)
                        ? eventsOf(day, Stage.values())
                        : Stream.concat(swept.getOrDefault(day, List.of()).stream(), eventsOf(day, Stage.FRESH)))
                .forEach(event -> {
                    Object key = switch (dedup) {
                        case NONE -> groups.size();
                        case WHOLE -> event.facts();
                        case KEY, LATEST -> event.key().isEmpty() ? groups.size() : event.key();
                    };
                    groups.computeIfAbsent(key, unused -> new ArrayList<>()).add(event);
                });
        return groups.values();
    }

    private Stream<Event> eventsOf(Instant day, Stage... stages) {
        return copiesAt(stages).map(Copy::event).filter(event -> event.day().equals(day));
    }

    void sweep(Instant day, List<Event> survivors) {
        swept.put(day, survivors);
        swept.remove(day, List.of());
        stale.remove(day);
        copies.replaceAll(
                (copy, stage) -> stage == Stage.FRESH && copy.event().day().equals(day) ? Stage.SWEPT : stage);
    }

    /** Removes the swept days before one, with all their sources. A day that is not swept yet has nothing to expire. */
    void expire(Instant firstKept) {
        expired.addAll(swept.headMap(firstKept).keySet());
        swept.headMap(firstKept).clear();
        copies.replaceAll((copy, stage) ->
                expired.contains(copy.event().day()) && copy.event().day().isBefore(firstKept) ? Stage.CLEANED : stage);
    }

    /** Without a retention for swept days, the files of an expired one stay. */
    void clean(Predicate<Instant> days) {
        copies.replaceAll((copy, stage) -> days.test(copy.event().day())
                        && stage == Stage.SWEPT
                        && !expired.contains(copy.event().day())
                ? Stage.CLEANED
                : stage);
    }

    /** The hours that the cleaner has taken records from. */
    Set<Instant> thinnedHours() {
        return copiesAt(Stage.CLEANED).map(copy -> copy.event().hour()).collect(Collectors.toSet());
    }

    boolean hasUncleaned(Instant day) {
        return eventsOf(day, Stage.SWEPT).findAny().isPresent();
    }

    SortedMap<Instant, List<Event>> hourly() {
        return copiesAt(Stage.FRESH, Stage.SWEPT)
                .map(Copy::event)
                .collect(Collectors.groupingBy(Event::hour, TreeMap::new, Collectors.toList()));
    }

    SortedMap<Instant, List<Event>> daily() {
        return swept;
    }

    List<Sent> quarantined() {
        return List.copyOf(quarantine);
    }

    long loadedInto(Instant day) {
        return eventsOf(day, Stage.values()).count();
    }
}
