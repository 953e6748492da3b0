package io.camus.etl.admin.offsets;

import io.camus.core.CamusException;
import io.camus.core.destination.PartitionId;
import io.camus.core.destination.StagedFile;
import io.camus.core.json.StoredJson;
import io.camus.core.storage.PathTree;
import io.camus.core.storage.Storage;
import io.camus.etl.model.CommitDetails;
import io.camus.etl.model.CoveredRange;
import io.camus.etl.model.PulledRange;
import io.camus.etl.run.commit.LoadLedger;
import io.camus.etl.task.read.PullJob;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.apache.hadoop.fs.Path;

/**
 * What is left to publish of the commits that a damaged ledger no longer tells of. A run's work counts as committed if one of
 * its files is in place, since nothing is published before its commit.
 *
 * @param files those that are still staged, and the withdrawals and markers that go with them
 * @param ranges the ranges of those commits, as far as they are known
 */
record UnfinishedCommits(List<StagedFile> files, List<CoveredRange> ranges) {
    private enum State {
        STAGED,
        PLACED,
        GONE
    }

    static UnfinishedCommits find(Storage storage, LoadLedger ledger, long sound, Collection<Path> staging)
            throws IOException {
        Map<String, StagedFile> files = new LinkedHashMap<>();
        List<CoveredRange> ranges = new ArrayList<>();
        for (CommitDetails details : ledger.detailsAfter(sound, staging)) {
            Map<StagedFile, State> states = statesOf(storage, details.files());
            // A run that lost its commit may have had files of the same names as the winner's, but then it has others
            // that are gone.
            if (states.containsValue(State.PLACED) && !states.containsValue(State.GONE)) {
                ranges.addAll(details.ranges());
                if (states.containsValue(State.STAGED)
                        || staging.stream()
                                .anyMatch(directory -> details.files().stream()
                                        .anyMatch(file -> PathTree.isWithin(new Path(file.path()), directory)))) {
                    details.files().stream()
                            .filter(file -> states.get(file) != State.PLACED)
                            .forEach(file -> files.putIfAbsent(file.staged(), file));
                }
            }
        }
        for (Path directory : staging) {
            for (PulledRange range : begunIn(storage, directory)) {
                ranges.add(range.covered());
                statesOf(storage, range.files()).forEach((file, state) -> {
                    if (state == State.STAGED) {
                        files.putIfAbsent(file.staged(), file);
                    }
                });
            }
        }
        return new UnfinishedCommits(List.copyOf(files.values()), ranges);
    }

    /** A load commits a partition's ranges without a hole, so those before one that is partly in place were committed too. */
    private static List<PulledRange> begunIn(Storage storage, Path staging) throws IOException {
        List<PulledRange> pulled;
        try {
            pulled = PullJob.finishedIn(storage, staging);
        } catch (StoredJson.UnreadableException e) {
            throw CamusException.failed(
                    "%s holds the work of a run that did not finish, and %s. Nothing was changed. If none of that run's files was published, delete the directory."
                            .formatted(staging, e.getMessage()),
                    e);
        }
        Map<PartitionId, Long> reached = new HashMap<>();
        for (PulledRange range : pulled) {
            if (statesOf(storage, range.files()).containsValue(State.PLACED)) {
                reached.merge(range.covered().partition(), range.covered().end(), Math::max);
            }
        }
        return pulled.stream()
                .filter(range -> range.covered().end()
                        <= reached.getOrDefault(range.covered().partition(), -1L))
                .toList();
    }

    private static Map<StagedFile, State> statesOf(Storage storage, List<StagedFile> files) throws IOException {
        Map<StagedFile, State> states = new LinkedHashMap<>();
        for (StagedFile file : files) {
            if (file.isWithdrawal()) {
                boolean isDone = storage.exists(new Path(file.path()));
                if (isDone || storage.exists(new Path(file.path()).getParent())) {
                    states.put(file, isDone ? State.PLACED : State.STAGED);
                }
            } else if (file.kind() != StagedFile.Kind.MARKER) {
                states.put(
                        file,
                        storage.exists(new Path(file.staged()))
                                ? State.STAGED
                                : storage.find(new Path(file.path()))
                                                .filter(found -> found.size() == file.size())
                                                .isPresent()
                                        ? State.PLACED
                                        : State.GONE);
            }
        }
        return states;
    }
}
