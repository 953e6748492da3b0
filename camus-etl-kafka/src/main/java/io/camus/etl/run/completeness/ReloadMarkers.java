package io.camus.etl.run.completeness;

import io.camus.core.destination.StagedFile;
import io.camus.core.storage.PathTree;
import io.camus.core.storage.Storage;
import io.camus.etl.job.JobEnvironment;
import io.camus.etl.model.Commit;
import io.camus.etl.model.Completeness;
import io.camus.etl.model.TimeSpan;
import io.camus.etl.settings.LoadCatalog;
import io.camus.etl.settings.MarkerSettings;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;

/**
 * The markers that a reload takes down and puts up, and how far its topic is complete afterwards.
 *
 * @param down those that are there now, in the directories that lose or get a file
 */
public record ReloadMarkers(List<StagedFile> down, List<StagedFile> up, Completeness state) {
    /**
     * What a reload does to one topic.
     *
     * @param times those of the old and the new records
     * @param isExcessive whether it quarantines more than the allowed share
     * @param mended the directories that had lost a file, and now lack none
     * @param thinned the directories that have lost other files, as to the cleaner, and so would be marked in vain
     */
    public record Change(
            String topic,
            List<StagedFile> replaced,
            List<StagedFile> added,
            List<TimeSpan> times,
            boolean isExcessive,
            Set<String> mended,
            Set<String> thinned) {}

    public static ReloadMarkers of(JobEnvironment job, Commit base, Change change) throws IOException {
        String topic = change.topic();
        Configuration conf = LoadCatalog.CATALOG.forTopic(job.conf(), topic);
        Completeness saved = base.complete().getOrDefault(topic, Completeness.NONE);
        Set<String> replaced = change.replaced().stream().map(StagedFile::path).collect(Collectors.toSet());
        Completeness state = saved.waitingFor(
                saved.unmarked(),
                saved.withheld().stream()
                        .filter(directory -> !change.mended().contains(directory))
                        .toList(),
                new CompletenessTracker(job.storage(), job.directories(), job.conf(), job.console()::warning)
                        .suspect(
                                topic,
                                Optional.of(saved),
                                change.isExcessive() ? change.added() : List.of(),
                                replaced));
        Set<String> filled = directoriesOf(change.added().stream());
        Set<String> touched = directoriesOf(Stream.concat(change.replaced().stream(), change.added().stream()));
        MarkerPlaces layout = new MarkerPlaces(topic, conf, job.directories());
        Map<String, MarkerPlaces.Place> places = layout.of(touched, change.times());
        Map<String, List<String>> byPlace = touched.stream()
                .collect(Collectors.groupingBy(
                        directory -> Optional.ofNullable(places.get(directory))
                                .map(MarkerPlaces.Place::directory)
                                .orElse(directory),
                        TreeMap::new,
                        Collectors.toList()));
        List<StagedFile> down = new ArrayList<>();
        List<StagedFile> up = new ArrayList<>();
        Set<String> waiting = new TreeSet<>(state.unmarked());
        for (Map.Entry<String, List<String>> directory : byPlace.entrySet()) {
            StagedFile marker = StagedFile.marker(topic, directory.getKey() + "/" + MarkerSettings.NAME.from(conf));
            boolean wasMarked = job.storage().exists(new Path(marker.path()));
            Optional<MarkerPlaces.Place> place = Optional.ofNullable(
                            places.get(directory.getValue().get(0)))
                    .filter(known -> MarkerSettings.areWritten(conf) && known.start() >= state.earliest());
            // An empty period has a marker only where the layout names it by the time alone.
            boolean remains = directory.getValue().stream().anyMatch(filled::contains)
                    || (wasMarked && place.isPresent() && layout.kind() == MarkerPlaces.Kind.TIME)
                    || keepsData(job.storage(), directory.getKey(), replaced);
            boolean isWhole = directory.getValue().stream().noneMatch(change.thinned()::contains);
            boolean isDue = isWhole
                    && place.filter(known -> known.end() <= state.through() && !state.isHeldByQuarantine())
                            .isPresent();
            if (wasMarked) {
                down.add(marker);
            }
            waiting.remove(directory.getKey());
            if (remains && (isDue || (wasMarked && !change.isExcessive()))) {
                up.add(marker);
            } else if (remains
                    && (isWhole || wasMarked)
                    && place.filter(known -> layout.kind() == MarkerPlaces.Kind.FIELDS
                                    || known.end() <= Math.max(state.through(), state.since()))
                            .isPresent()) {
                waiting.add(directory.getKey());
            }
        }
        return new ReloadMarkers(down, up, state.waitingFor(waiting, state.withheld(), state.suspect()));
    }

    private static Set<String> directoriesOf(Stream<StagedFile> files) {
        return files.filter(file -> file.kind() == StagedFile.Kind.DATA)
                .map(StagedFile::directory)
                .collect(Collectors.toSet());
    }

    private static boolean keepsData(Storage storage, String directory, Set<String> replaced) throws IOException {
        return PathTree.files(storage, new Path(directory)).stream()
                .anyMatch(file ->
                        !file.isHidden() && !replaced.contains(file.path().toString()));
    }
}
