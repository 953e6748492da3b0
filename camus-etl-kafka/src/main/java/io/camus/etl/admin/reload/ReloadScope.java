package io.camus.etl.admin.reload;

import io.camus.core.CamusException;
import io.camus.core.destination.StagedFile;
import io.camus.core.swept.AbsorbedList;
import java.io.IOException;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.Deque;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.hadoop.fs.Path;

/**
 * All that a reload has to replace. A swept directory that absorbed a replaced file is made again, so any of its sources
 * that is gone must come from Kafka too. Of such a unit, only the files for that directory are replaced: its others may lie
 * in the next cleaned day, which would then need the next, and so on past what Kafka has.
 */
final class ReloadScope {
    private final TopicHistory history;
    private final SweptIndex swept;
    private final KafkaReach kafka;
    private final Set<ReloadUnit> whole = new LinkedHashSet<>();
    /** The directories whose files are replaced, of each unit that keeps its others. */
    private final Map<ReloadUnit, Set<String>> partial = new LinkedHashMap<>();

    private final Map<String, StagedFile> replaced = new LinkedHashMap<>();
    private final Map<Path, SweptIndex.Day> stale = new TreeMap<>();
    private final Deque<SweptIndex.Day> unexamined = new ArrayDeque<>();

    ReloadScope(TopicHistory history, SweptIndex swept, KafkaReach kafka) {
        this.history = history;
        this.swept = swept;
        this.kafka = kafka;
    }

    /** Adds units that are replaced whole, and swept directories that are made again, with all that they need. */
    void add(Collection<ReloadUnit> units, Collection<SweptIndex.Day> days) throws IOException {
        kafka.describeGone(units).ifPresent(gone -> {
            throw CamusException.failed("Kafka no longer has all that the reload would replace: " + gone
                    + ". Nothing was changed. Choose a later period.");
        });
        for (ReloadUnit unit : units) {
            partial.remove(unit);
            whole.add(unit);
            unit.files().forEach(this::replace);
        }
        days.forEach(this::invalidate);
        while (!unexamined.isEmpty()) {
            supply(unexamined.remove());
        }
        for (ReloadUnit unit : List.copyOf(partial.keySet())) {
            if (unit.files().stream().allMatch(this::isReplaced)) {
                partial.remove(unit);
                whole.add(unit);
            }
        }
    }

    private void replace(StagedFile file) {
        if (replaced.putIfAbsent(file.staged(), file) == null) {
            swept.absorbing(file.path()).forEach(this::invalidate);
        }
    }

    private void invalidate(SweptIndex.Day day) {
        if (stale.putIfAbsent(day.directory(), day) == null) {
            unexamined.add(day);
        }
    }

    private void supply(SweptIndex.Day day) throws IOException {
        for (AbsorbedList.Output output : day.folder().list().outputs()) {
            swept.absorbing(new Path(day.directory(), output.name()).toString()).stream()
                    .findFirst()
                    .ifPresent(again -> {
                        throw CamusException.failed(
                                "%s would have to be made again, but it has itself been swept into %s, which a reload can't follow. Nothing was changed. Delete that directory if all its sources are still there."
                                        .formatted(day.directory(), again.directory()));
                    });
        }
        Map<ReloadUnit, Set<String>> needed = new LinkedHashMap<>();
        for (Path source : swept.lacking(day, remains())) {
            ReloadUnit unit = history.unitOf(source.toString())
                    .orElseThrow(() -> refusal(day, source + " is gone, and the ledger does not know its offsets"));
            needed.computeIfAbsent(unit, unused -> new HashSet<>())
                    .add(source.getParent().toString());
        }
        kafka.describeGone(needed.keySet()).ifPresent(gone -> {
            throw refusal(day, "some of those are cleaned or missing, and Kafka no longer has " + gone);
        });
        needed.forEach((unit, directories) -> {
            partial.computeIfAbsent(unit, unused -> new HashSet<>()).addAll(directories);
            unit.files().stream()
                    .filter(file -> directories.contains(file.directory()))
                    .forEach(this::replace);
        });
    }

    private static CamusException refusal(SweptIndex.Day day, String reason) {
        return CamusException.failed(
                "%s would have to be made again from its sources, but %s. Nothing was changed. To get a corrected copy of what Kafka still has, use the backfill command."
                        .formatted(day.directory(), reason));
    }

    /** Tells whether the file of a path still counts after this reload and the earlier ones. */
    private Predicate<String> remains() {
        Set<String> paths = replaced.values().stream().map(StagedFile::path).collect(Collectors.toSet());
        return path -> !paths.contains(path) && !history.wasReplaced(path);
    }

    Set<ReloadUnit> whole() {
        return Collections.unmodifiableSet(whole);
    }

    Map<ReloadUnit, Set<String>> partial() {
        return Collections.unmodifiableMap(partial);
    }

    List<ReloadUnit> units() {
        return Stream.concat(whole.stream(), partial.keySet().stream()).toList();
    }

    boolean isReplaced(StagedFile file) {
        return replaced.containsKey(file.staged());
    }

    List<StagedFile> replaced() {
        return List.copyOf(replaced.values());
    }

    List<SweptIndex.Day> stale() {
        return List.copyOf(stale.values());
    }

    /** The files whose creation tells the sweeper to make the stale directories again. */
    List<Path> flags() throws IOException {
        Predicate<String> remains = remains();
        List<Path> flags = new ArrayList<>();
        for (SweptIndex.Day day : stale.values()) {
            long remaining = day.folder().list().sources().stream()
                    .map(source -> day.topic().pathOf(source).toString())
                    .filter(remains)
                    .count();
            flags.add(day.topic().stale().flagFor(day.folder().name(), (int) remaining));
        }
        return flags;
    }
}
