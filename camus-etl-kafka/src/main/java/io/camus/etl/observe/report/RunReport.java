package io.camus.etl.observe.report;

import io.camus.core.ExitCode;
import io.camus.core.cli.Table;
import io.camus.core.destination.StagedFile;
import io.camus.etl.model.ClusterSnapshot;
import io.camus.etl.model.Commit;
import io.camus.etl.model.CommitResult;
import io.camus.etl.model.Completeness;
import io.camus.etl.model.Hold;
import io.camus.etl.model.MarkerHold;
import io.camus.etl.model.RecordCounts;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * The outcome of a run, for people and for scripts.
 *
 * @param commit the number of the newest commit
 * @param failures what was held back, and why
 * @param attention what was committed but needs a person's eye
 * @param warnings what may not be meant, or would need that eye if the settings did not say otherwise
 */
public record RunReport(
        String run,
        long commit,
        List<TopicSummary> topics,
        List<String> failures,
        List<String> attention,
        List<String> warnings) {
    /**
     * One topic's part in a run.
     *
     * @param bytes the size of its data files
     * @param lag the offsets left between its positions and the ends of its logs, as they were when the run began
     * @param late its records that went into periods that were already complete
     * @param completeThrough the time, in epoch milliseconds, before which every period is complete; 0 if none is
     * @param markersHeldBy what keeps that time from going on
     */
    public record TopicSummary(
            String topic,
            long records,
            long bytes,
            long files,
            long quarantined,
            long tooOld,
            long tombstones,
            long filtered,
            long placedByKafkaTime,
            long lag,
            long late,
            long completeThrough,
            MarkerHold markersHeldBy) {
        public long skipped() {
            return tooOld + tombstones + filtered;
        }
    }

    /** Sums up a run. The rejections are some of its reasons to quarantine. */
    public static RunReport of(
            String run,
            Commit base,
            CommitResult result,
            ClusterSnapshot snapshot,
            List<Hold> holds,
            Map<String, MarkerHold> markerHolds,
            RejectionTolerance tolerance,
            List<String> rejections) {
        Map<String, RecordCounts> counts = result.details().countsByTopic();
        Map<String, List<StagedFile>> data = result.details().files().stream()
                .filter(file -> file.kind() == StagedFile.Kind.DATA)
                .collect(Collectors.groupingBy(file -> file.partition().topic()));
        List<TopicSummary> topics = new ArrayList<>();
        List<String> attention = new ArrayList<>();
        List<String> warnings = new ArrayList<>();
        (tolerance.allowsGaps() ? warnings : attention)
                .addAll(TroubleMessages.gaps(result.details().jumps()));
        snapshot.topics().forEach((name, topic) -> {
            RecordCounts own = counts.getOrDefault(name, RecordCounts.NONE);
            List<StagedFile> files = data.getOrDefault(name, List.of());
            Completeness before = base.complete().getOrDefault(name, Completeness.NONE);
            Completeness after = result.commit().complete().getOrDefault(name, before);
            topics.add(new TopicSummary(
                    name,
                    own.written() + own.extra(),
                    files.stream().mapToLong(StagedFile::size).sum(),
                    files.size(),
                    own.quarantined(),
                    own.tooOld(),
                    own.tombstones(),
                    own.filtered(),
                    own.untimed(),
                    topic.lagOf(result.commit().topics().get(name)),
                    after.late() - before.late(),
                    after.through(),
                    markerHolds.getOrDefault(name, MarkerHold.NONE)));
            tolerance.judge(name, own, rejections).ifPresent(attention::add);
        });
        return new RunReport(run, result.commit().number(), topics, TroubleMessages.holds(holds), attention, warnings);
    }

    public RunReport withAttention(List<String> more) {
        return new RunReport(
                run,
                commit,
                topics,
                failures,
                Stream.concat(attention.stream(), more.stream()).toList(),
                warnings);
    }

    public RunReport withWarnings(List<String> more) {
        return new RunReport(
                run,
                commit,
                topics,
                failures,
                attention,
                Stream.concat(warnings.stream(), more.stream()).toList());
    }

    public ExitCode exitCode() {
        return (failures.isEmpty() ? ExitCode.OK : ExitCode.FAILED)
                .and(attention.isEmpty() ? ExitCode.OK : ExitCode.ATTENTION);
    }

    public String table() {
        Table table = new Table("topic", "records", "bytes", "files", "quarantined", "skipped", "lag left");
        topics.forEach(topic -> table.add(
                topic.topic(),
                topic.records(),
                new Table.Bytes(topic.bytes()),
                topic.files(),
                topic.quarantined(),
                topic.skipped(),
                topic.lag()));
        return table.toString();
    }

    /** What the table's figures leave unsaid. */
    public List<String> notes() {
        List<String> notes = new ArrayList<>();
        for (TopicSummary topic : topics) {
            if (topic.tooOld() > 0) {
                notes.add("%s: dropped %s older than kafka.max.historical.days."
                        .formatted(topic.topic(), Table.count(topic.tooOld(), "record")));
            }
            if (topic.late() > 0) {
                notes.add("%s: %s came late, into periods that were already complete."
                        .formatted(topic.topic(), Table.count(topic.late(), "record")));
            }
            if (topic.filtered() > 0) {
                notes.add("%s: the converters filtered out %s."
                        .formatted(topic.topic(), Table.count(topic.filtered(), "record")));
            }
            if (topic.tombstones() > 0) {
                notes.add("%s: skipped %s.".formatted(topic.topic(), Table.count(topic.tombstones(), "tombstone")));
            }
            if (topic.placedByKafkaTime() > 0) {
                notes.add("%s: placed %s with no time field by Kafka timestamp (see camus.message.timestamp.field)."
                        .formatted(topic.topic(), Table.count(topic.placedByKafkaTime(), "record")));
            }
        }
        return notes;
    }
}
