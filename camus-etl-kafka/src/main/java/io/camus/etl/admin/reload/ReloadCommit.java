package io.camus.etl.admin.reload;

import io.camus.core.destination.StagedFile;
import io.camus.core.storage.ParallelIo;
import io.camus.etl.job.JobEnvironment;
import io.camus.etl.model.Commit;
import io.camus.etl.model.CommitDetails;
import io.camus.etl.model.Completeness;
import io.camus.etl.model.FileReplacement;
import io.camus.etl.model.LedgerChange;
import io.camus.etl.model.PositionJump;
import io.camus.etl.observe.report.RejectionTolerance;
import io.camus.etl.run.commit.Transaction;
import io.camus.etl.run.completeness.ReloadMarkers;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.hadoop.fs.Path;

/** Puts together the commit that replaces a scope's files by what was read again. */
record ReloadCommit(JobEnvironment job, String topic, Transaction transaction, TopicHistory history) {
    private static final int THREADS = 16;

    LedgerChange of(ReloadScope scope, Reread reread) throws IOException {
        Commit base = transaction.base();
        // A name is never used again, so that no reader and no sweep takes a new file for the old one.
        List<StagedFile> added = reread.files().stream()
                .map(file -> file.kind() == StagedFile.Kind.DATA ? file.renamed("-" + (base.number() + 1)) : file)
                .toList();
        FileReplacement replacement = reread.replacement();
        ReloadMarkers markers = ReloadMarkers.of(
                job,
                base,
                new ReloadMarkers.Change(
                        topic,
                        replacement.replaced(),
                        added,
                        reread.times(),
                        RejectionTolerance.of(job.conf())
                                .isExceeded(reread.result().counts()),
                        mended(replacement),
                        thinned(scope, added)));
        List<StagedFile> files = new ArrayList<>(
                transaction.withdrawals(Stream.concat(markers.down().stream(), present(replacement.replaced()).stream())
                        .toList()));
        files.addAll(added);
        scope.flags().forEach(flag -> files.add(StagedFile.marker(topic, flag.toString())));
        files.addAll(markers.up());
        SortedMap<String, Completeness> complete = new TreeMap<>(base.complete());
        complete.replace(topic, markers.state());
        return new LedgerChange(
                        Commit.Kind.RELOAD,
                        base.clusterId(),
                        base.topics(),
                        new CommitDetails(
                                List.of(), reread.ranges(), files, reread.auditCorrection(), Map.of(), replacement))
                .withComplete(complete)
                .withMatchedPaths(reread.result().matchedPaths());
    }

    /** A file that was cleaned or lost may have left its name to a later one, which is not replaced. */
    private List<StagedFile> present(List<StagedFile> files) throws IOException {
        List<StagedFile> owning = files.stream()
                .filter(file -> history.lastFileAt(file.path())
                        .filter(last -> last.staged().equals(file.staged()))
                        .isPresent())
                .toList();
        List<Boolean> exists =
                new ParallelIo(THREADS).map(owning, file -> job.storage().exists(new Path(file.path())));
        return IntStream.range(0, owning.size())
                .filter(exists::get)
                .mapToObj(owning::get)
                .toList();
    }

    private Set<String> thinned(ReloadScope scope, List<StagedFile> added) throws IOException {
        Set<String> filled = added.stream().map(StagedFile::directory).collect(Collectors.toSet());
        List<StagedFile> others = history.files()
                .filter(file -> filled.contains(file.directory()) && !scope.isReplaced(file))
                .toList();
        Set<StagedFile> there = Set.copyOf(present(others));
        return others.stream()
                .filter(file -> !there.contains(file))
                .map(StagedFile::directory)
                .collect(Collectors.toSet());
    }

    /** The directories of the replaced files, but for those that still lack another. */
    private Set<String> mended(FileReplacement replacement) {
        List<PositionJump> left = transaction.base().gaps().stream()
                .filter(gap -> gap.reason() == PositionJump.Reason.UNACCOUNTED && !replacement.mends(gap))
                .toList();
        Set<String> mended = replacement.replaced().stream()
                .map(StagedFile::directory)
                .collect(Collectors.toCollection(HashSet::new));
        history.files()
                .filter(file -> left.stream().anyMatch(gap -> gap.standsFor(file)))
                .forEach(file -> mended.remove(file.directory()));
        return mended;
    }
}
