package io.camus.etl.run.completeness;

import io.camus.core.Causes;
import io.camus.core.destination.PartitionId;
import io.camus.core.destination.StagedFile;
import io.camus.core.storage.Storage;
import io.camus.etl.job.JobDirectories;
import io.camus.etl.model.AuditCount;
import io.camus.etl.model.ClusterSnapshot;
import io.camus.etl.model.Commit;
import io.camus.etl.model.CommitDetails;
import io.camus.etl.model.Completeness;
import io.camus.etl.model.LedgerChange;
import io.camus.etl.model.PositionJump;
import io.camus.etl.model.RecordCounts;
import io.camus.etl.model.TopicState;
import io.camus.etl.quarantine.QuarantineFile;
import io.camus.etl.settings.LoadCatalog;
import io.camus.etl.settings.MarkerSettings;
import io.camus.etl.settings.ReportSettings;
import java.io.IOException;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import org.apache.hadoop.conf.Configuration;

/** Adds to a load's change how far each topic is then complete, its markers, and the lag that is left. */
public final class CompletenessTracker {

    private final Storage storage;
    private final JobDirectories jobDirectories;
    private final Configuration conf;
    private final Consumer<String> warnings;

    public CompletenessTracker(
            Storage storage, JobDirectories jobDirectories, Configuration conf, Consumer<String> warnings) {
        this.storage = storage;
        this.jobDirectories = jobDirectories;
        this.conf = conf;
        this.warnings = warnings;
    }

    /**
     * Completes a change.
     *
     * @param snapshot the topics whose positions in the change are positions in these logs
     * @param taken a time just before the snapshot was taken
     * @param excessive whether a topic's counts are above the allowed share of bad records
     * @param firstTimes asks Kafka for the timestamps of the records at some offsets
     */
    public LedgerChange apply(
            Commit base,
            LedgerChange change,
            ClusterSnapshot snapshot,
            Instant taken,
            Predicate<RecordCounts> excessive,
            UnaryOperator<Map<PartitionId, Long>> firstTimes)
            throws IOException {
        Map<String, Long> expired = EarlyExpiryFinder.find(base, change, snapshot, taken.toEpochMilli(), firstTimes);
        CommitDetails details = change.details();
        Map<String, List<StagedFile>> files = details.files().stream()
                .collect(Collectors.groupingBy(file -> file.partition().topic()));
        Map<String, List<AuditCount>> audit =
                details.audit().stream().collect(Collectors.groupingBy(AuditCount::topic));
        Map<String, RecordCounts> counts = details.countsByTopic();
        Set<String> restarted = details.jumps().stream()
                .filter(jump -> jump.reason() == PositionJump.Reason.RECREATED
                        || jump.reason() == PositionJump.Reason.TRUNCATED)
                .map(jump -> jump.partition().topic())
                .collect(Collectors.toSet());
        SortedMap<String, Completeness> complete = new TreeMap<>(base.complete());
        List<StagedFile> all = new ArrayList<>(details.files());
        Map<String, Long> lag = new TreeMap<>();
        for (Map.Entry<String, ClusterSnapshot.Topic> topic : snapshot.topics().entrySet()) {
            String name = topic.getKey();
            TopicState positions = change.topics().get(name);
            if (positions == null || !positions.id().equals(topic.getValue().id())) {
                continue;
            }
            lag.put(name, topic.getValue().lagOf(positions));
            Configuration own = LoadCatalog.CATALOG.forTopic(conf, name);
            List<StagedFile> ownFiles = files.getOrDefault(name, List.of());
            Optional<Completeness> saved = Optional.ofNullable(base.complete().get(name));
            CompletenessAdvance.Seen seen = new CompletenessAdvance.Seen(
                    taken.minus(MarkerSettings.GRACE.from(own)).toEpochMilli(),
                    topic.getValue(),
                    positions,
                    restarted.contains(name),
                    written(ownFiles),
                    audit.getOrDefault(name, List.of()),
                    ReportSettings.AUDIT_BUCKET.from(conf).toMillis(),
                    suspect(
                            name,
                            saved,
                            excessive.test(counts.getOrDefault(name, RecordCounts.NONE)) ? ownFiles : List.of(),
                            Set.of()),
                    expired.getOrDefault(name, 0L));
            try {
                complete.put(name, advance(name, own, saved, seen, all));
            } catch (RuntimeException | LinkageError e) {
                partitionerFailed(name, e);
            }
        }
        return change.withDetails(details.withFiles(all).withLag(lag)).withComplete(complete);
    }

    /** Notes the directories of a replay that are too old for any run to pass through, so that the next run marks them. */
    public LedgerChange afterReplay(Commit base, LedgerChange change) {
        CommitDetails details = change.details();
        Set<String> written = written(details.files());
        long bucket = ReportSettings.AUDIT_BUCKET.from(conf).toMillis();
        SortedMap<String, Completeness> complete = new TreeMap<>(base.complete());
        details.audit().stream()
                .collect(Collectors.groupingBy(AuditCount::topic))
                .forEach((name, audit) -> {
                    try {
                        MarkerPlaces places =
                                new MarkerPlaces(name, LoadCatalog.CATALOG.forTopic(conf, name), jobDirectories);
                        complete.computeIfPresent(
                                name,
                                (topic, saved) -> saved.withUnmarked(
                                        switch (places.kind()) {
                                            case TIME ->
                                                CompletenessAdvance.olderThan(
                                                        saved, audit, bucket, written, places.periods());
                                            case FIELDS ->
                                                written.stream()
                                                        .flatMap(directory -> places.above(directory).stream())
                                                        .map(MarkerPlaces.Place::directory)
                                                        .toList();
                                            case UNKNOWN -> List.of();
                                        }));
                    } catch (RuntimeException | LinkageError e) {
                        partitionerFailed(name, e);
                    }
                });
        return change.withComplete(complete);
    }

    private void partitionerFailed(String topic, Throwable failure) {
        warnings.accept(
                "Topic " + topic + " gets no new markers, as its partitioner failed: " + Causes.describe(failure));
    }

    private static Set<String> written(List<StagedFile> files) {
        return files.stream()
                .filter(file -> file.kind() == StagedFile.Kind.DATA)
                .map(StagedFile::directory)
                .collect(Collectors.toSet());
    }

    private Completeness advance(
            String topic,
            Configuration own,
            Optional<Completeness> saved,
            CompletenessAdvance.Seen seen,
            List<StagedFile> files) {
        MarkerPlaces places = new MarkerPlaces(topic, own, jobDirectories);
        CompletenessAdvance advance = places.kind() == MarkerPlaces.Kind.FIELDS
                ? CompletenessAdvance.byFields(saved, seen, places.periods(), places::above)
                : CompletenessAdvance.of(saved, seen, places.periods());
        boolean marks = places.kind() != MarkerPlaces.Kind.UNKNOWN && MarkerSettings.areWritten(own);
        if (marks) {
            advance.complete()
                    .forEach(directory ->
                            files.add(StagedFile.marker(topic, directory + "/" + MarkerSettings.NAME.from(own))));
        }
        return advance.state()
                .withSample(
                        marks
                                ? places.periods()
                                        .directoryAt()
                                        .apply(advance.state().since())
                                : "",
                        places.pluginLayout());
    }

    /** Where excessive quarantines begin: the earlier ones that are neither replayed, accepted nor replaced, and this run's. */
    Map<Integer, Long> suspect(
            String topic, Optional<Completeness> saved, List<StagedFile> excessive, Set<String> replaced)
            throws IOException {
        Map<Integer, Long> suspect = new TreeMap<>();
        Map<Integer, Long> earlier = saved.map(Completeness::suspect).orElse(Map.of());
        for (QuarantineFile file : earlier.isEmpty()
                ? List.<QuarantineFile>of()
                : QuarantineFile.list(storage, jobDirectories.quarantine(), topic::equals)) {
            Long first = earlier.get(file.partition().partition());
            if (first != null
                    && file.endOffset() > first
                    && !replaced.contains(file.path().toString())) {
                suspect.put(file.partition().partition(), first);
            }
        }
        excessive.stream()
                .filter(file -> file.kind() == StagedFile.Kind.QUARANTINE)
                .forEach(file -> suspect.merge(file.partition().partition(), file.firstOffset(), Math::min));
        return suspect;
    }
}
