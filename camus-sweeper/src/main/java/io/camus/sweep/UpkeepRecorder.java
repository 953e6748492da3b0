package io.camus.sweep;

import io.camus.core.CamusException;
import io.camus.core.Causes;
import io.camus.core.ExitCode;
import io.camus.core.cli.CommandRequest;
import io.camus.core.note.LoadNotes;
import io.camus.core.note.UpkeepNote;
import io.camus.core.note.UpkeepNotes;
import io.camus.core.storage.ParallelIo;
import io.camus.core.storage.Storage;
import io.camus.core.store.SchemeStorage;
import io.camus.sweep.clean.CleanRun;
import io.camus.sweep.plan.FolderFinder;
import io.camus.sweep.plan.LoadedTopics;
import io.camus.sweep.plan.SweepWindow;
import io.camus.sweep.plan.TopicDirectories;
import io.camus.sweep.plan.TopicLoop;
import io.camus.sweep.settings.SweepSettings;
import io.camus.sweep.swap.TopicSweeper;
import java.io.IOException;
import java.util.Collections;
import java.util.Comparator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.ToLongFunction;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FSError;
import org.apache.hadoop.fs.Path;
import org.joda.time.DateTimeZone;

/** Notes what a sweep or a clean has done, under each root where a load job will look. A failure to do so is only a warning. */
public final class UpkeepRecorder {
    private static final int THREADS = 8;

    private record Newest(String folder, long start) {}

    /** The work on one topic of a load job. It has several visits if the sweeper knows its directories by several names. */
    private record TopicWork(String topic, Set<TopicLoop.Visit> visits) {
        <T> List<T> rowsIn(Map<String, List<T>> byTopic) {
            return visits.stream()
                    .flatMap(visit -> byTopic.getOrDefault(visit.topic(), List.of()).stream())
                    .toList();
        }

        UpkeepNote.Outcome outcome() {
            TopicLoop.Visit gravest = Collections.max(visits, Comparator.comparing(TopicLoop.Visit::code));
            TopicLoop.Visit last = Collections.max(visits, Comparator.comparing(TopicLoop.Visit::ended));
            return new UpkeepNote.Outcome(
                    last.ended().toEpochMilli(), gravest.code().status(), gravest.problem());
        }
    }

    private interface NoteMaker {
        UpkeepNote make(List<TopicWork> worked, UpkeepNotes notes) throws IOException;
    }

    private final CommandRequest request;
    private final TopicLoop topics;
    private final Storage storage;

    public UpkeepRecorder(CommandRequest request, TopicLoop topics) {
        this.request = request;
        this.topics = topics;
        this.storage = new SchemeStorage(request.conf());
    }

    public void recordSweep(List<TopicSweeper.Swept> swept) {
        Map<String, List<TopicSweeper.Swept>> byTopic =
                swept.stream().collect(Collectors.groupingBy(TopicSweeper.Swept::topic));
        addNotes((worked, notes) -> new UpkeepNote(
                new ParallelIo(THREADS).map(worked, work -> sweep(work, work.rowsIn(byTopic), notes)), List.of()));
    }

    public void recordClean(CleanRun.Result result) {
        Map<String, List<CleanRun.ExpiredDay>> byTopic = result.days().stream()
                .filter(day -> !result.unconfirmed().contains(day.topic()))
                .collect(Collectors.groupingBy(CleanRun.ExpiredDay::topic));
        addNotes((worked, notes) -> new UpkeepNote(
                List.of(),
                worked.stream().map(work -> clean(work, work.rowsIn(byTopic))).toList()));
    }

    private void addNotes(NoteMaker maker) {
        visitsByRoot().forEach((root, byTopic) -> {
            List<TopicWork> worked = byTopic.entrySet().stream()
                    .map(topic -> new TopicWork(topic.getKey(), topic.getValue()))
                    .toList();
            try {
                UpkeepNotes notes = new UpkeepNotes(storage, root);
                notes.add(maker.make(worked, notes));
            } catch (IOException | RuntimeException | FSError e) {
                warn(new Path(root, LoadNotes.DIRECTORY), e);
            }
        });
    }

    private Map<Path, Map<String, Set<TopicLoop.Visit>>> visitsByRoot() {
        LoadedTopics loaded = new LoadedTopics(storage, request.conf());
        Map<Path, Map<String, Set<TopicLoop.Visit>>> byRoot = new TreeMap<>();
        // A run that gave way must not hide the outcome of the run that it gave way to.
        for (TopicLoop.Visit visit : topics.visits().stream()
                .filter(visit -> visit.code() != ExitCode.BUSY)
                .toList()) {
            for (TopicDirectories directories : visit.directories()) {
                try {
                    loaded.find(directories)
                            .ifPresent(topic -> byRoot.computeIfAbsent(topic.root(), root -> new TreeMap<>())
                                    .computeIfAbsent(topic.name(), name -> new LinkedHashSet<>())
                                    .add(visit));
                } catch (IOException | RuntimeException | FSError e) {
                    warn(directories.directory(), e);
                }
            }
        }
        return byRoot;
    }

    private void warn(Path place, Throwable failure) {
        request.console()
                .warning(
                        "This run could not be noted for %s, so 'status' and the metrics will not show it. The data is not affected. Check that this user can read and write there: %s"
                                .formatted(place, Causes.describe(failure)));
    }

    private UpkeepNote.Sweep sweep(TopicWork work, List<TopicSweeper.Swept> folders, UpkeepNotes notes) {
        List<TopicDirectories> directories = work.visits().stream()
                .flatMap(visit -> visit.directories().stream())
                .toList();
        Newest newest = directories.stream()
                .flatMap(this::sweptFolders)
                .max(Comparator.comparingLong(Newest::start).thenComparing(Newest::folder))
                .orElse(new Newest("", 0));
        return new UpkeepNote.Sweep(
                work.topic(),
                SweepSettings.DEST_SUBDIR.from(request.conf()).orElseThrow(),
                work.outcome(),
                directories.stream()
                        .map(topic -> notes.nameOf(topic.swept().orElseThrow()))
                        .distinct()
                        .sorted()
                        .toList(),
                newest.folder(),
                newest.start(),
                new UpkeepNote.Merged(
                        folders.size(),
                        sum(folders, TopicSweeper.Swept::filesIn),
                        sum(folders, TopicSweeper.Swept::recordsIn),
                        sum(folders, TopicSweeper.Swept::duplicates)));
    }

    /** They are listed, and not remembered, since a reload, an expiry or the original Camus may have changed them. */
    private Stream<Newest> sweptFolders(TopicDirectories topic) {
        try {
            Configuration conf = topics.settingsOf(topic);
            String pattern = SweepWindow.at(request.clock().instant(), conf).pattern();
            DateTimeZone zone = SweepWindow.zone(conf);
            return new FolderFinder(storage, topic, pattern)
                    .namedIn(topic.swept().orElseThrow()).stream()
                            .filter(folder -> !folder.name().isEmpty())
                            // Not strictly, since some zones skip a midnight.
                            .map(folder -> new Newest(
                                    folder.name(),
                                    zone.convertLocalToUTC(
                                            folder.start()
                                                    .toDateTime(DateTimeZone.UTC)
                                                    .getMillis(),
                                            false)));
        } catch (IOException | CamusException e) {
            // The sweep has then most likely failed for the same cause, and that is what has to be noted.
            return Stream.empty();
        }
    }

    private UpkeepNote.Clean clean(TopicWork work, List<CleanRun.ExpiredDay> days) {
        return new UpkeepNote.Clean(
                work.topic(),
                SweepSettings.SOURCE_SUBDIR.from(request.conf()),
                work.outcome(),
                removed(days.stream().filter(day -> !day.swept()).toList()),
                removed(days.stream().filter(CleanRun.ExpiredDay::swept).toList()));
    }

    private static UpkeepNote.Removed removed(List<CleanRun.ExpiredDay> days) {
        return new UpkeepNote.Removed(sum(days, CleanRun.ExpiredDay::files), sum(days, CleanRun.ExpiredDay::bytes));
    }

    private static <T> long sum(List<T> rows, ToLongFunction<T> figure) {
        return rows.stream().mapToLong(figure).sum();
    }
}
