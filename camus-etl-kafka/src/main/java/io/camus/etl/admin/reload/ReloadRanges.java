package io.camus.etl.admin.reload;

import static java.util.Objects.requireNonNull;

import io.camus.core.CamusException;
import io.camus.core.cli.Table;
import io.camus.etl.model.ClusterSnapshot;
import io.camus.etl.model.CoveredRange;
import io.camus.etl.model.Position;
import io.camus.etl.model.Range;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.NavigableSet;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.ToLongFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * The offsets that a reload reads, each once, and how many records they must still hold.
 *
 * @param expected the first loads of those offsets, with neighbours joined
 */
record ReloadRanges(List<Range> toRead, List<CoveredRange> expected) {
    private static final Comparator<CoveredRange> ORDER =
            Comparator.comparing(CoveredRange::partition).thenComparingLong(CoveredRange::start);

    /** Neighbours are read as one, which gives fewer files, unless a unit is compared with its first load or overlaps itself. */
    static ReloadRanges of(ReloadScope scope, ClusterSnapshot snapshot) {
        List<CoveredRange> plain = new ArrayList<>();
        List<CoveredRange> apart = new ArrayList<>();
        scope.units()
                .forEach(unit -> (scope.partial().containsKey(unit) || overlaps(unit.ranges()) ? apart : plain)
                        .addAll(unit.ranges()));
        List<CoveredRange> expected = Stream.concat(
                        CoveredRange.joined(plain.stream().sorted(ORDER).toList()).stream(), apart.stream())
                .sorted(ORDER)
                .toList();
        List<Range> toRead = new ArrayList<>();
        expected.stream()
                .collect(Collectors.groupingBy(CoveredRange::partition, TreeMap::new, Collectors.toList()))
                .forEach((id, ranges) -> {
                    NavigableSet<Long> cuts = ranges.stream()
                            .flatMap(range -> Stream.of(range.start(), range.end()))
                            .collect(Collectors.toCollection(TreeSet::new));
                    long done = 0;
                    for (CoveredRange range : ranges) {
                        long recordBytes = Math.max(1, range.counts().bytes() / (range.end() - range.start()));
                        for (long start = Math.max(done, range.start()); start < range.end(); start = done) {
                            done = requireNonNull(cuts.higher(start));
                            toRead.add(new Range(
                                    id,
                                    new Position(start, Position.UNKNOWN_EPOCH, recordBytes, 0),
                                    done,
                                    snapshot.log(id).orElseThrow().leader(),
                                    0));
                        }
                    }
                });
        return new ReloadRanges(toRead, expected);
    }

    private static boolean overlaps(List<CoveredRange> ranges) {
        List<CoveredRange> sorted = ranges.stream().sorted(ORDER).toList();
        return IntStream.range(1, sorted.size())
                .anyMatch(i -> sorted.get(i - 1)
                        .overlaps(
                                sorted.get(i).partition(),
                                sorted.get(i).start(),
                                sorted.get(i).end()));
    }

    /** Ends the command if Kafka has other records than the first load found, as it has once a topic is compacted. */
    void requireSameRecords(ToLongFunction<CoveredRange> found) {
        for (CoveredRange range : expected) {
            long now = found.applyAsLong(range);
            if (now != range.counts().read()) {
                throw CamusException.failed(
                        "Kafka no longer has all that the reload would replace: offsets %d to %d of %s held %s when they were loaded, and now hold %d. Compaction does that. Nothing was changed."
                                .formatted(
                                        range.start(),
                                        range.end() - 1,
                                        range.partition(),
                                        Table.count(range.counts().read(), "record"),
                                        now));
            }
        }
    }
}
