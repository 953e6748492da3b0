package io.camus.etl.observe.metrics;

import io.camus.core.note.UpkeepNote;
import io.camus.etl.model.MarkerHold;
import io.camus.etl.observe.report.EndangeredTopic;
import io.camus.etl.observe.report.RunOutcome;
import io.camus.etl.observe.report.RunReport;
import io.camus.etl.observe.upkeep.TopicUpkeep;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;

/**
 * One figure of one run. All are gauges, since no process lives long enough to keep a counter.
 *
 * @param topic empty for a figure of the whole run
 * @param directory the one of the topic's directories that a sweep or a clean worked on; empty for other figures
 */
public record Metric(Optional<String> topic, Optional<String> directory, String name, String help, double value) {
    /** The figures of a run, and of the sweeps and cleans of its topics. */
    public static List<Metric> of(RunOutcome outcome, Map<String, TopicUpkeep> upkeep) {
        List<Metric> metrics = new ArrayList<>(List.of(
                ofRun(
                        "exit_code",
                        "The exit code of the last run.",
                        outcome.code().status()),
                ofRun(
                        "end_timestamp_seconds",
                        "When the last run ended.",
                        outcome.ended().toEpochMilli() / 1000.0),
                ofRun(
                        "duration_seconds",
                        "How long the last run took.",
                        outcome.took().toMillis() / 1000.0),
                ofRun(
                        "failures",
                        "The failures that the last run reported.",
                        outcome.failures().size()),
                ofRun("gaps", "The gaps that the last run met.", outcome.gaps().size())));
        Map<String, Integer> behind = outcome.behind().stream()
                .collect(Collectors.toMap(
                        EndangeredTopic::topic, topic -> topic.partitions().size()));
        for (RunReport.TopicSummary topic : outcome.topics()) {
            String name = topic.topic();
            metrics.addAll(List.of(
                    ofTopic(name, "records", "Records that the last run loaded.", topic.records()),
                    ofTopic(name, "bytes", "The size of the data files that the last run wrote.", topic.bytes()),
                    ofTopic(name, "files", "Data files that the last run wrote.", topic.files()),
                    ofTopic(name, "quarantined_records", "Records that the last run quarantined.", topic.quarantined()),
                    ofTopic(
                            name,
                            "skipped_records",
                            "Tombstones, and too old or filtered records, that the last run skipped.",
                            topic.skipped()),
                    ofTopic(name, "late_records", "Records that the last run put into complete periods.", topic.late()),
                    ofTopic(
                            name,
                            "complete_through_timestamp_seconds",
                            "The time before which every period is complete.",
                            topic.completeThrough() / 1000),
                    ofTopic(
                            name,
                            "markers_held",
                            "1 while the quarantine or an open transaction keeps further periods from being complete.",
                            topic.markersHeldBy() == MarkerHold.NONE ? 0 : 1),
                    ofTopic(name, "lag_offsets", "Offsets that the last run left to load.", topic.lag()),
                    ofTopic(
                            name,
                            "partitions_behind",
                            "Partitions whose waiting records are in danger from retention.",
                            behind.getOrDefault(name, 0))));
        }
        upkeep.forEach((topic, own) -> metrics.addAll(ofUpkeep(topic, own)));
        return metrics;
    }

    private static List<Metric> ofUpkeep(String topic, TopicUpkeep upkeep) {
        List<Metric> metrics = new ArrayList<>(List.of(
                ofTopic(
                        topic,
                        "stale_folders",
                        "Swept folders that hold records which a reload has replaced.",
                        upkeep.staleFolders().size()),
                ofTopic(
                        topic,
                        "reload_unfinished",
                        "1 while a reload has begun and not finished.",
                        upkeep.reloading() ? 1 : 0)));
        for (UpkeepNote.Sweep sweep : upkeep.sweeps()) {
            metrics.addAll(List.of(
                    ofEntry(
                            topic,
                            sweep,
                            "sweep_end_timestamp_seconds",
                            "When the last sweep ended.",
                            sweep.outcome().time() / 1000),
                    ofEntry(
                            topic,
                            sweep,
                            "sweep_exit_code",
                            "The exit code of the last sweep.",
                            sweep.outcome().exitCode()),
                    ofEntry(
                            topic,
                            sweep,
                            "sweep_newest_folder_timestamp_seconds",
                            "The time that the newest swept folder is named for.",
                            sweep.newestFolderStart() / 1000),
                    ofEntry(
                            topic,
                            sweep,
                            "sweep_folders",
                            "Folders that the last sweep made.",
                            sweep.merged().folders()),
                    ofEntry(
                            topic,
                            sweep,
                            "sweep_merged_files",
                            "Files that the last sweep merged.",
                            sweep.merged().files()),
                    ofEntry(
                            topic,
                            sweep,
                            "sweep_merged_records",
                            "Records that the last sweep read.",
                            sweep.merged().records()),
                    ofEntry(
                            topic,
                            sweep,
                            "sweep_duplicates",
                            "Records that the last sweep dropped as duplicates.",
                            sweep.merged().duplicates())));
        }
        for (UpkeepNote.Clean clean : upkeep.cleans()) {
            metrics.addAll(List.of(
                    ofEntry(
                            topic,
                            clean,
                            "clean_end_timestamp_seconds",
                            "When the last clean ended.",
                            clean.outcome().time() / 1000),
                    ofEntry(
                            topic,
                            clean,
                            "clean_exit_code",
                            "The exit code of the last clean.",
                            clean.outcome().exitCode()),
                    ofEntry(
                            topic,
                            clean,
                            "clean_deleted_files",
                            "Source files that the last clean deleted.",
                            clean.deleted().files()),
                    ofEntry(
                            topic,
                            clean,
                            "clean_deleted_bytes",
                            "The size of the source files that the last clean deleted.",
                            clean.deleted().bytes()),
                    ofEntry(
                            topic,
                            clean,
                            "clean_expired_files",
                            "Swept files that the last clean expired.",
                            clean.expired().files()),
                    ofEntry(
                            topic,
                            clean,
                            "clean_expired_bytes",
                            "The size of the swept files that the last clean expired.",
                            clean.expired().bytes())));
        }
        return metrics;
    }

    private static Metric ofRun(String name, String help, double value) {
        return new Metric(Optional.empty(), Optional.empty(), name, help, value);
    }

    private static Metric ofTopic(String topic, String name, String help, long value) {
        return new Metric(Optional.of(topic), Optional.empty(), name, help, (double) value);
    }

    private static Metric ofEntry(String topic, UpkeepNote.Entry entry, String name, String help, long value) {
        return new Metric(Optional.of(topic), Optional.of(entry.directory()), name, help, (double) value);
    }
}
