package io.camus.etl.admin.verify;

import io.camus.core.destination.PartitionId;
import io.camus.etl.model.Commit;
import io.camus.etl.model.CoveredRange;
import io.camus.etl.model.PositionJump;
import io.camus.etl.run.commit.CommitHistory;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Checks that commits account for every offset once: by a range that was read, or by a recorded jump. */
public final class CoverageCheck {
    private CoverageCheck() {}

    /** What is wrong, in words. */
    public static List<String> check(List<CommitHistory.Entry> entries) {
        List<String> problems = new ArrayList<>();
        Commit previous = Commit.ORIGIN;
        for (CommitHistory.Entry entry : entries) {
            Commit commit = entry.commit();
            Consumer<String> report = problem -> problems.add("Commit " + commit.number() + ", " + problem);
            checkPositions(commit.number() == previous.number() + 1 ? previous : Commit.ORIGIN, entry, report);
            checkBooks(entry, report);
            previous = commit;
        }
        return problems;
    }

    private static void checkPositions(Commit previous, CommitHistory.Entry entry, Consumer<String> report) {
        Map<PartitionId, Long> next = new TreeMap<>();
        previous.topics()
                .forEach((name, topic) -> topic.partitions()
                        .forEach((number, position) -> next.put(new PartitionId(name, number), position.next())));
        for (PositionJump jump : entry.details().jumps()) {
            expect(jump.partition(), next.put(jump.partition(), jump.to()), jump.from(), report);
        }
        // The ranges of other commits were read from the quarantine, or read again.
        if (entry.commit().kind() == Commit.Kind.LOAD) {
            for (CoveredRange range : entry.details().ranges().stream()
                    .sorted(Comparator.comparingLong(CoveredRange::start))
                    .toList()) {
                expect(range.partition(), next.put(range.partition(), range.end()), range.start(), report);
            }
        }
        next.forEach((id, reached) -> entry.commit()
                .position(id)
                .ifPresentOrElse(
                        position -> expect(id, reached, position.next(), report),
                        () -> report.accept(id + ": its position is gone.")));
    }

    private static void expect(PartitionId id, @Nullable Long reached, long goesOnAt, Consumer<String> report) {
        if (reached != null && reached < goesOnAt) {
            report.accept("%s: a hole. Nothing accounts for offsets %d to %d.".formatted(id, reached, goesOnAt - 1));
        } else if (reached != null && reached > goesOnAt) {
            report.accept("%s: an overlap. Offsets %d to %d are covered twice.".formatted(id, goesOnAt, reached - 1));
        }
    }

    private static void checkBooks(CommitHistory.Entry entry, Consumer<String> report) {
        Map<PartitionId, Long> unfiled = new TreeMap<>();
        entry.details()
                .ranges()
                .forEach(range -> unfiled.merge(
                        range.partition(),
                        range.counts().written()
                                + range.counts().extra()
                                + range.counts().quarantined(),
                        Long::sum));
        // Files that it only carried are in an earlier commit's books.
        entry.details().files().stream()
                .filter(file -> file.isStagedBy(entry.commit().run()))
                .forEach(file -> unfiled.merge(file.partition(), -file.records(), Long::sum));
        entry.details()
                .replacement()
                .kept()
                .forEach(file -> unfiled.merge(file.partition(), -file.records(), Long::sum));
        unfiled.forEach((id, difference) -> {
            if (difference != 0) {
                report.accept("%s: its files hold %d %s records than were read for them."
                        .formatted(id, Math.abs(difference), difference > 0 ? "fewer" : "more"));
            }
        });
    }
}
