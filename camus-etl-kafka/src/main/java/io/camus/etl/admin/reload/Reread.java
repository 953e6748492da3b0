package io.camus.etl.admin.reload;

import io.camus.core.destination.PartitionId;
import io.camus.core.destination.StagedFile;
import io.camus.etl.model.AuditCount;
import io.camus.etl.model.CoveredRange;
import io.camus.etl.model.FileReplacement;
import io.camus.etl.model.PulledRange;
import io.camus.etl.model.TimeSpan;
import io.camus.etl.run.RangePull;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** What the tasks made of a reload's offsets, beside what the first loads did. */
final class Reread {
    private final ReloadScope scope;
    private final RangePull.Result result;
    private final Map<PartitionId, NavigableMap<Long, PulledRange>> pieces = new HashMap<>();

    Reread(ReloadScope scope, RangePull.Result result) {
        this.scope = scope;
        this.result = result;
        result.pieces()
                .forEach(piece -> pieces.computeIfAbsent(piece.covered().partition(), id -> new TreeMap<>())
                        .put(piece.covered().start(), piece));
    }

    RangePull.Result result() {
        return result;
    }

    long recordsIn(CoveredRange range) {
        return piecesOf(range)
                .mapToLong(piece -> piece.covered().counts().read())
                .sum();
    }

    /**
     * The units that were to keep some files, but whose records now fall elsewhere. Old and new files would then not add up
     * to the records, so these must be replaced whole.
     */
    List<ReloadUnit> moved() {
        return scope.partial().keySet().stream()
                .filter(unit -> !recordsByDirectory(unit.files().stream())
                                .equals(recordsByDirectory(piecesOf(unit).flatMap(piece -> piece.files().stream())))
                        || !unit.audit()
                                .equals(AuditCount.aggregate(
                                        piecesOf(unit).flatMap(piece -> piece.covered().audit().stream()))))
                .toList();
    }

    /** The new files that are to be published. */
    List<StagedFile> files() {
        Set<String> unneeded = new HashSet<>();
        scope.partial()
                .forEach((unit, directories) -> piecesOf(unit)
                        .flatMap(piece -> piece.files().stream())
                        .filter(file -> !directories.contains(file.directory()))
                        .forEach(file -> unneeded.add(file.staged())));
        return result.pieces().stream()
                .flatMap(piece -> piece.files().stream())
                .filter(file -> !unneeded.contains(file.staged()))
                .toList();
    }

    List<CoveredRange> ranges() {
        return result.pieces().stream().map(PulledRange::covered).toList();
    }

    FileReplacement replacement() {
        return new FileReplacement(
                scope.replaced(),
                scope.partial().keySet().stream()
                        .flatMap(unit -> unit.files().stream())
                        .filter(file -> !scope.isReplaced(file))
                        .toList());
    }

    List<AuditCount> auditCorrection() {
        return AuditCount.correction(auditBefore().toList(), auditAfter().toList());
    }

    /** The event times of the old and the new files. */
    List<TimeSpan> times() {
        return Stream.concat(auditBefore(), auditAfter())
                .map(AuditCount::times)
                .distinct()
                .toList();
    }

    private Stream<AuditCount> auditBefore() {
        return scope.units().stream().flatMap(unit -> unit.audit().stream());
    }

    private Stream<AuditCount> auditAfter() {
        return ranges().stream().flatMap(range -> range.audit().stream());
    }

    private Stream<PulledRange> piecesOf(ReloadUnit unit) {
        return unit.ranges().stream().flatMap(this::piecesOf).distinct();
    }

    private Stream<PulledRange> piecesOf(CoveredRange range) {
        return pieces
                .getOrDefault(range.partition(), Collections.emptyNavigableMap())
                .subMap(range.start(), range.end())
                .values()
                .stream();
    }

    private static Map<String, Long> recordsByDirectory(Stream<StagedFile> files) {
        return files.collect(Collectors.groupingBy(StagedFile::directory, Collectors.summingLong(StagedFile::records)));
    }
}
