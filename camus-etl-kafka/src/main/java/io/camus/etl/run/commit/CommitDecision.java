package io.camus.etl.run.commit;

import io.camus.core.destination.Publication;
import io.camus.core.destination.StagedFile;
import io.camus.core.settings.TopicSpelling;
import io.camus.etl.model.Commit;
import io.camus.etl.model.CommitDetails;
import io.camus.etl.model.Completeness;
import io.camus.etl.model.FileReplacement;
import io.camus.etl.model.LedgerChange;
import io.camus.etl.model.PositionJump;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.Stream;

/**
 * What the next commit is to say. It follows from values alone; {@link Transaction} does the reading and writing.
 *
 * @param recovered what came of publishing {@code base}
 * @param destination the path of the directory that the job loads into
 * @param configuredRoots the paths that take its place for some topics, by the names that the settings give those
 */
record CommitDecision(
        Commit base,
        Publication recovered,
        LedgerChange change,
        String destination,
        Map<String, String> configuredRoots) {
    private static final int GAPS_KEPT = 1000;

    long number() {
        return base.number() + 1;
    }

    /** The files to publish, with the names that they ask for: first those that are carried, then the change's own. */
    List<StagedFile> files() {
        SortedMap<String, Completeness> complete = completeness();
        return Stream.concat(
                        carried().stream(),
                        change.details().files().stream()
                                .filter(file -> file.kind() != StagedFile.Kind.MARKER
                                        || !complete.getOrDefault(
                                                        file.partition().topic(), Completeness.NONE)
                                                .isWithheld(file.directory())))
                .toList();
    }

    /** Whether a commit would say nothing that the base does not, given the {@link #files} with their settled names. */
    boolean changesNothing(List<StagedFile> settled) {
        boolean sameJob = change.clusterId().equals(base.clusterId())
                && destination.equals(base.destination())
                && roots().equals(base.roots());
        return change.topics().equals(base.topics())
                && change.details().files().isEmpty()
                && change.details().jumps().isEmpty()
                && change.details().replacement().equals(FileReplacement.NONE)
                && change.camusExecution().isEmpty()
                && change.complete().orElse(base.complete()).equals(base.complete())
                && (base.number() == 0 || sameJob)
                // A carried file whose name is taken waits for good, unless a commit gives it another.
                && settled.equals(carried())
                && recovered.unaccounted().isEmpty()
                && !recovered.isPartial();
    }

    /**
     * The commit itself.
     *
     * @param ownStaging the name of the run's staging directory
     * @param now epoch milliseconds
     */
    Commit commit(List<StagedFile> settled, String run, String ownStaging, long now) {
        List<String> staging = Stream.concat(base.staging().stream(), Stream.of(ownStaging))
                .filter(name -> settled.stream()
                        .anyMatch(
                                file -> (file.isWithdrawal() ? file.path() : file.staged()).contains("/" + name + "/")))
                .toList();
        return new Commit(
                number(),
                run,
                base.run(),
                change.kind(),
                now,
                change.clusterId(),
                destination,
                roots(),
                change.camusExecution().orElse(base.camusExecution()),
                change.topics(),
                completeness(),
                gaps(now),
                staging,
                Stream.concat(base.matchedPaths().stream(), change.matchedPaths().stream())
                        .distinct()
                        .toList());
    }

    /** What the change itself comes to, without the carried files. */
    CommitDetails ownDetails(List<StagedFile> settled) {
        return change.details().withFiles(settled.subList(carried().size(), settled.size()));
    }

    private List<StagedFile> carried() {
        return recovered.stuck().stream().map(Publication.Stuck::file).toList();
    }

    private Map<String, String> roots() {
        Map<String, String> roots = new TreeMap<>();
        change.topics()
                .keySet()
                .forEach(topic -> TopicSpelling.find(configuredRoots, topic).ifPresent(root -> roots.put(topic, root)));
        return roots;
    }

    /** A lost file's period may still be open, so its directory is remembered for the commits to come. */
    private SortedMap<String, Completeness> completeness() {
        SortedMap<String, Completeness> complete =
                new TreeMap<>(change.complete().orElse(base.complete()));
        recovered.unaccounted().stream()
                .filter(file -> file.kind() == StagedFile.Kind.DATA)
                .forEach(file -> complete.computeIfPresent(
                        file.partition().topic(), (name, topic) -> topic.withholding(file.directory())));
        return complete;
    }

    private List<PositionJump> gaps(long now) {
        List<PositionJump> gaps = new ArrayList<>(base.gaps());
        recovered
                .unaccounted()
                .forEach(file -> gaps.add(new PositionJump(
                        file.partition(), PositionJump.Reason.UNACCOUNTED, file.firstOffset(), file.endOffset(), now)));
        gaps.removeIf(change.details().replacement()::mends);
        gaps.addAll(change.details().jumps());
        return List.copyOf(gaps.subList(Math.max(0, gaps.size() - GAPS_KEPT), gaps.size()));
    }
}
