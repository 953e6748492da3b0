package io.camus.etl.admin.offsets;

import io.camus.core.CamusException;
import io.camus.core.destination.PartitionId;
import io.camus.core.layout.LayoutSettings;
import io.camus.core.note.LoadNote;
import io.camus.core.note.LoadNotes;
import io.camus.etl.job.JobEnvironment;
import io.camus.etl.model.ClusterSnapshot;
import io.camus.etl.model.Commit;
import io.camus.etl.model.CoveredRange;
import io.camus.etl.model.Position;
import io.camus.etl.model.TopicState;
import io.camus.etl.run.commit.LoadLedger;
import io.camus.etl.run.plan.Planner;
import io.camus.etl.settings.JobSettings;
import io.camus.etl.settings.LoadCatalog;
import io.camus.etl.settings.TopicPlacement;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.SortedMap;
import java.util.TreeMap;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;

/** Finds each partition's position for a rebuilt ledger: the highest offset that anything shows to be loaded. */
final class RebuiltPositions {
    private final JobEnvironment job;
    private final Commit sound;
    private final ClusterSnapshot snapshot;
    private final List<CoveredRange> later;
    private final long highestNumber;
    private final FiledOffsets files;
    private final Map<Path, List<LoadNote>> notes = new HashMap<>();
    private final List<String> leftOut = new ArrayList<>();

    /** Positions from the last sound commit on, given the ranges that are known to have been committed {@code later}. */
    RebuiltPositions(
            JobEnvironment job, Commit sound, ClusterSnapshot snapshot, List<CoveredRange> later, long highestNumber) {
        this.job = job;
        this.sound = sound;
        this.snapshot = snapshot;
        this.later = later;
        this.highestNumber = highestNumber;
        this.files = new FiledOffsets(job);
    }

    SortedMap<String, TopicState> find() throws IOException {
        SortedMap<String, TopicState> topics = new TreeMap<>(sound.topics());
        for (Map.Entry<String, ClusterSnapshot.Topic> topic : snapshot.topics().entrySet()) {
            TopicState found = find(topic.getKey(), topic.getValue()).orElse(null);
            topics.compute(topic.getKey(), (name, old) -> found);
        }
        return topics;
    }

    /** Why some topics got none. */
    List<String> leftOut() {
        return List.copyOf(leftOut);
    }

    private Optional<TopicState> find(String name, ClusterSnapshot.Topic topic) throws IOException {
        Configuration conf = LoadCatalog.CATALOG.forTopic(job.conf(), name);
        TopicPlacement placement = TopicPlacement.of(name, snapshot.clusterId(), conf);
        Optional<LoadNote.Topic> noted = noteOf(name, placement);
        long logBegan = noted.map(LoadNote.Topic::logBegan).orElse(0L);
        Optional<TopicState> saved =
                Optional.ofNullable(sound.topics().get(name)).filter(state -> logBegan <= sound.time());
        Map<Integer, Long> next = files.of(name, logBegan);
        boolean namesTell = !next.isEmpty()
                || !(placement.isByPlugin() || LayoutSettings.partitioner(conf).endsWith("TopicGroupingPartitioner"));
        files.quarantined(name, logBegan).forEach((number, offset) -> next.merge(number, offset, Math::max));
        saved.ifPresent(state ->
                state.partitions().forEach((number, position) -> next.merge(number, position.next(), Math::max)));
        if (logBegan <= sound.time()) {
            later.stream()
                    .filter(range -> range.partition().topic().equals(name))
                    .forEach(range -> next.merge(range.partition().partition(), range.end(), Math::max));
        }
        if (next.isEmpty() && noted.isEmpty()) {
            return Optional.empty();
        }
        boolean isAllKnown = highestNumber == sound.number() + 1 && !later.isEmpty();
        // The next run deals with a topic that was re-created after the sound commit, as it would have anyway.
        boolean isRecreated = Planner.isRecreated(saved.orElse(null), topic);
        if (!namesTell && !isAllKnown) {
            return leaveOut(name, "the names of its files do not tell their offsets");
        } else if (!isRecreated
                && next.entrySet().stream()
                        .anyMatch(filed -> snapshot.log(new PartitionId(name, filed.getKey()))
                                .filter(log -> filed.getValue() <= log.end())
                                .isEmpty())) {
            return leaveOut(
                    name, "it has files with offsets beyond the end of its log, which must be another than was loaded");
        }
        SortedMap<Integer, Position> positions = new TreeMap<>();
        topic.logs()
                .forEach((number, log) -> positions.put(number, Position.at(next.getOrDefault(number, log.start()))));
        return Optional.of(new TopicState(isRecreated ? saved.orElseThrow().id() : topic.id(), positions));
    }

    private Optional<TopicState> leaveOut(String topic, String reason) {
        leftOut.add("Topic %s gets no positions, since %s. Runs hold it until you choose them with 'offsets set'."
                .formatted(topic, reason));
        return Optional.empty();
    }

    /** What a job that places the topic as this one does has noted of it. Ends the command if that job has a ledger elsewhere. */
    private Optional<LoadNote.Topic> noteOf(String topic, TopicPlacement placement) throws IOException {
        Path root = job.directories().rootOf(topic);
        if (!notes.containsKey(root)) {
            notes.put(root, new LoadNotes(job.storage(), root).readAll(job.console()::warning));
        }
        Optional<LoadNote.Topic> found = Optional.empty();
        for (LoadNote note : notes.getOrDefault(root, List.of())) {
            LoadNote.Topic noted = note.topics().get(topic);
            Path other = new Path(note.ledger());
            boolean isOwn = other.equals(job.directories().ledger());
            if (noted != null && (isOwn || noted.layout().equals(placement.description()))) {
                if (!isOwn
                        && !new LoadLedger(job.storage(), other)
                                .commits()
                                .numbers()
                                .isEmpty()) {
                    throw CamusException.usage(
                            "Topic %s is loaded into %s by a job whose ledger is in %s. A second ledger would load its records twice, so nothing was changed. Check %s."
                                    .formatted(topic, root, other, JobSettings.HISTORY.key()));
                }
                found = found.or(() -> Optional.of(noted));
            }
        }
        return found;
    }
}
