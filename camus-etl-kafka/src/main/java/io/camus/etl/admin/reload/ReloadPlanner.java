package io.camus.etl.admin.reload;

import static java.util.Objects.requireNonNull;

import io.camus.core.CamusException;
import io.camus.core.destination.StagedFile;
import io.camus.core.layout.DataFileName;
import io.camus.core.settings.TopicSpelling;
import io.camus.core.storage.Checksums;
import io.camus.core.storage.PathTree;
import io.camus.etl.job.JobDirectories;
import io.camus.etl.job.JobEnvironment;
import io.camus.etl.kafka.KafkaCluster;
import io.camus.etl.kafka.LogDivergence;
import io.camus.etl.kafka.LogRecounter;
import io.camus.etl.model.AuditCount;
import io.camus.etl.model.ClusterSnapshot;
import io.camus.etl.model.Commit;
import io.camus.etl.model.CoveredRange;
import io.camus.etl.model.Position;
import io.camus.etl.model.TimeSpan;
import io.camus.etl.observe.report.TroubleMessages;
import io.camus.etl.run.RangePull;
import io.camus.etl.run.commit.LoadLedger;
import io.camus.etl.run.plan.PlannedRun;
import io.camus.etl.run.plan.Planner;
import io.camus.etl.settings.KafkaSettings;
import io.camus.sweep.SweptTopic;
import io.camus.sweep.plan.FolderState;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.apache.hadoop.fs.Path;

/** Works out what a reload of one topic has to read and replace. It changes nothing. */
final class ReloadPlanner {
    /** A topic's directory lies at most this deep, and its source directory one level below. */
    private static final int TOPIC_DEPTH = 5;

    private final JobEnvironment job;
    private final String topic;
    private final Commit last;
    private final KafkaCluster cluster;
    private final ClusterSnapshot snapshot;
    private final TopicHistory history;

    ReloadPlanner(JobEnvironment job, String topic, LoadLedger ledger, Commit last, KafkaCluster cluster)
            throws IOException {
        requireLoaded(last, topic);
        this.job = job;
        this.topic = topic;
        this.last = last;
        this.cluster = cluster;
        this.snapshot = cluster.snapshot(topic::equals);
        PlannedRun.requireSameCluster(last, snapshot, job.conf());
        LogDivergence divergence = LogDivergence.find(Planner.suspects(last, snapshot), job.conf());
        TroubleMessages.refuseIfHeld(
                Stream.concat(snapshot.unavailable().stream(), divergence.unchecked().stream())
                        .toList(),
                hold -> hold + " Nothing was changed.");
        if (!divergence.offsets().isEmpty()) {
            throw CamusException.failed("Kafka has truncated "
                    + divergence.offsets().keySet().iterator().next()
                    + " since the last run. Nothing was changed. Run the job first.");
        }
        this.history =
                requireNonNull(TopicHistory.read(ledger, last, Set.of(topic)).get(topic));
        pull().check();
    }

    static void requireLoaded(Commit last, String topic) {
        if (!last.topics().containsKey(topic)) {
            throw CamusException.usage("This job has never loaded a topic " + topic + ". Nothing was changed.");
        }
    }

    TopicHistory history() {
        return history;
    }

    RangePull pull() {
        return new RangePull(job, cluster, snapshot, topic);
    }

    /** The directories that hold the topic's files, cut to a depth below its root. */
    Set<Path> directories(int depth) {
        Path root = job.directories().rootOf(topic);
        Set<Path> directories = new TreeSet<>();
        history.files()
                .filter(file -> file.kind() == StagedFile.Kind.DATA)
                .map(StagedFile::directory)
                .distinct()
                .map(Path::new)
                .filter(directory -> PathTree.isWithin(directory, root))
                .forEach(directory -> directories.add(Stream.iterate(directory, Path::getParent)
                        .filter(above -> above.depth() <= root.depth() + depth)
                        .findFirst()
                        .orElseThrow()));
        return directories;
    }

    List<SweptTopic> sweptTopics() throws IOException {
        return SweptTopic.find(
                job.storage(), topic, job.directories().rootOf(topic), directories(TOPIC_DEPTH), job.conf());
    }

    ReloadScope scope(ReloadChoice choice, List<SweptTopic> sweptTopics) throws IOException {
        KafkaReach kafka = new KafkaReach(last, snapshot);
        List<ReloadUnit> chosen = choice.units(history);
        refuseMovedFiles(chosen);
        long since = choice.sweptDirectories().isEmpty()
                ? history.units().stream()
                        .filter(unit -> kafka.whyGone(unit).isEmpty())
                        .mapToLong(ReloadUnit::firstSweepable)
                        .min()
                        .orElse(0)
                : 0;
        SweptIndex swept = new SweptIndex(job.storage(), sweptTopics, since);
        if (sweptTopics.isEmpty()
                && chosen.stream()
                        .flatMap(unit -> unit.files().stream())
                        .anyMatch(file -> file.checksum().equals(Checksums.NONE))) {
            job.console()
                    .warning(
                            "If release 1.0.0 has swept these records into another camus.sweeper.dest.dir, they would stay there. In that case run the sweep command once before you reload, or pass that setting.");
        }
        List<SweptIndex.Day> days = choice.sweptDirectories().stream()
                .sorted()
                .flatMap(directory -> swept.at(directory).stream())
                .toList();
        ReloadScope scope = new ReloadScope(history, swept, kafka);
        try {
            scope.add(chosen, days);
        } catch (CamusException refusal) {
            choice.leaveOut(refusal);
            scope = new ReloadScope(history, swept, kafka);
            scope.add(
                    possible(
                            chosen,
                            choice,
                            unit -> new ReloadScope(history, swept, kafka).add(List.of(unit), List.of())),
                    possible(days, choice, day -> new ReloadScope(history, swept, kafka).add(List.of(), List.of(day))));
        }
        refuseForeignDays(scope, sweptTopics);
        return scope;
    }

    private interface Trial<T> {
        void run(T item) throws IOException;
    }

    private static <T> List<T> possible(List<T> items, ReloadChoice choice, Trial<T> trial) throws IOException {
        List<T> possible = new ArrayList<>();
        for (T item : items) {
            try {
                trial.run(item);
                possible.add(item);
            } catch (CamusException refusal) {
                choice.leaveOut(refusal);
            }
        }
        return possible;
    }

    /** Files that were moved with the destination would not be found, and would stay beside the new ones. */
    private void refuseMovedFiles(List<ReloadUnit> units) {
        JobDirectories directories = job.directories();
        units.stream()
                .flatMap(unit -> unit.files().stream())
                .filter(file -> !PathTree.isWithin(
                        new Path(file.path()),
                        file.kind() == StagedFile.Kind.DATA ? directories.rootOf(topic) : directories.quarantine()))
                .findFirst()
                .ifPresent(file -> {
                    throw CamusException.failed(
                            "%s was published before the destination or the quarantine moved or got another address, so a reload can't tell where it is now. Nothing was changed. Choose a later period."
                                    .formatted(file.path()));
                });
    }

    private void refuseForeignDays(ReloadScope scope, List<SweptTopic> sweptTopics) throws IOException {
        for (SweptTopic swept : sweptTopics) {
            for (String folder : swept.foldersOf(
                    scope.replaced().stream()
                            .map(file -> new Path(file.directory()))
                            .toList(),
                    job.conf())) {
                FolderState state = swept.stateOf(folder);
                // Files with a load's names are another job's, which loads straight into days.
                if (state.isForeign()
                        && !state.visible().stream()
                                .allMatch(file -> DataFileName.resembles(file.name(), TopicSpelling.cleaned(topic)))) {
                    throw CamusException.failed(
                            state.target()
                                    + " may hold the records that would be replaced, but no sweep of ours made it. Nothing was changed. If all its sources are still there, run 'sweep --rebuild' first.");
                }
            }
        }
    }

    ReloadRanges ranges(ReloadScope scope) {
        ReloadRanges ranges = ReloadRanges.of(scope, snapshot);
        for (CoveredRange range : ranges.expected()) {
            long next = last.position(range.partition()).map(Position::next).orElse(0L);
            if (range.end() > next) {
                throw CamusException.failed(
                        "The position of %s has been moved back to %d, so the next run would load these records once more. Nothing was changed. Run the job first."
                                .formatted(range.partition(), next));
            }
        }
        return ranges;
    }

    /** Counts the records of a compacted topic, so that a preview refuses what the reload would. */
    void recountIfCompacted(ReloadRanges ranges) {
        if (!ranges.expected().isEmpty() && cluster.compaction(Set.of(topic)).getOrDefault(topic, false)) {
            try (LogRecounter log = new LogRecounter(job.conf())) {
                ranges.requireSameRecords(range -> log.count(range.partition(), range.start(), range.end()));
            }
        }
    }

    /** The limit of age counts from the first loads, and only if they met it. */
    TimeSpan wanted(ReloadScope scope) {
        if (scope.tooOld() == 0) {
            return TimeSpan.from(0);
        }
        LongStream limits = scope.units().stream()
                .flatMapToLong(unit -> LongStream.concat(
                        LongStream.of(KafkaSettings.oldestTime(job.conf(), unit.firstCommitted())),
                        unit.audit().stream().mapToLong(AuditCount::first)));
        return TimeSpan.from(limits.min().orElse(0));
    }
}
