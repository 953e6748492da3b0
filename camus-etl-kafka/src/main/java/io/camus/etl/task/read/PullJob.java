package io.camus.etl.task.read;

import io.camus.core.cli.Console;
import io.camus.core.cli.Table;
import io.camus.core.ledger.StagingDirectories;
import io.camus.core.mapreduce.JobRunner;
import io.camus.core.mapreduce.TaskFiles;
import io.camus.core.mapreduce.TaskInputFormat;
import io.camus.core.storage.Storage;
import io.camus.core.store.SchemeStorage;
import io.camus.etl.job.JobDirectories;
import io.camus.etl.job.JobEnvironment;
import io.camus.etl.model.ConverterPath;
import io.camus.etl.model.DecoderRemarks;
import io.camus.etl.model.PathMatch;
import io.camus.etl.model.PulledRange;
import io.camus.etl.model.Range;
import io.camus.etl.model.TimeSpan;
import io.camus.etl.settings.JobSettings;
import io.camus.etl.settings.LoadCatalog;
import io.camus.etl.settings.TopicSettings;
import java.io.IOException;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.mapreduce.Job;
import org.apache.hadoop.mapreduce.MRJobConfig;
import org.jspecify.annotations.Nullable;

/** The driver's side of the pull. It trusts manifests, not the job's status. */
public final class PullJob {

    /** A task that left no manifest, and why. */
    private record Failure(List<Range> ranges, Optional<String> cause) {
        Stream<PulledRange> nothing() {
            String trouble = cause.map(text -> "its task failed: " + text)
                    .orElse("its task ended without a result; run with --verbose for Hadoop's log");
            return ranges.stream().map(range -> PulledRange.nothing(range.partition(), range.start(), trouble));
        }
    }

    private final JobRunner runner;
    private final Configuration conf;
    private final JobDirectories directories;
    private final Console console;
    private final List<PulledRange> pulled = new ArrayList<>();
    private final List<PathMatch> pathMatches = new ArrayList<>();
    private final List<DecoderRemarks> remarks = new ArrayList<>();
    private final Set<String> diagnostics = new LinkedHashSet<>();
    private @Nullable Job submitted;
    private boolean wasCutShort;

    public PullJob(JobEnvironment job) {
        this.runner = runnerOf(job);
        this.conf = job.conf();
        this.directories = job.directories();
        this.console = job.console();
    }

    /** Runs the jobs of one ledger, and finds those that a dead driver has left. */
    public static JobRunner runnerOf(JobEnvironment job) {
        return new JobRunner(
                job.conf(),
                "camus-" + StagingDirectories.idOf(job.directories().ledger()),
                job.scratch(),
                job.cancelled());
    }

    /** The ranges that the tasks of a run have finished, from the manifests in its staging directory. */
    public static List<PulledRange> finishedIn(Storage storage, Path staging) throws IOException {
        List<PulledRange> ranges = new ArrayList<>();
        for (Storage.Entry file : storage.list(staging)) {
            if (file.name().matches("manifest-\\d+\\.json\\.gz")) {
                ranges.addAll(TaskManifest.FORMAT.read(storage, file.path()).ranges());
            }
        }
        return ranges;
    }

    /**
     * Runs one map task for each list of ranges. A topic can take its whole task down, as by using up the heap, so the topics of a task that
     * failed are tried again apart. Every range that still fails comes back empty, with the reason.
     */
    public List<PulledRange> run(
            List<List<Range>> tasks, Path staging, List<ConverterPath> matchedPaths, TimeSpan wanted)
            throws IOException {
        Function<List<Range>, TaskAssignment> assign =
                ranges -> new TaskAssignment(ranges, wanted, matchedPaths, directories);
        TaskFiles files = new TaskFiles(new SchemeStorage(conf), staging);
        List<Failure> failures = new ArrayList<>();
        int started = 0;
        for (List<List<Range>> round = tasks; !round.isEmpty(); ) {
            List<Failure> failed = runRound(round.stream().map(assign).toList(), files, started);
            TaskRetry.Round kind = wasCutShort
                    ? TaskRetry.Round.CUT_SHORT
                    : started > 0
                            ? TaskRetry.Round.LATER
                            : JobRunner.isLocal(conf) ? TaskRetry.Round.FIRST_SHARING_A_HEAP : TaskRetry.Round.FIRST;
            int size = round.size();
            started += size;
            round = new ArrayList<>();
            for (Failure failure : failed) {
                if (!round.addAll(TaskRetry.of(failure.ranges(), kind, size, failed.size()))) {
                    failures.add(failure);
                }
            }
            if (!round.isEmpty()) {
                console.note(Table.count(failed.size(), "task") + " failed. Trying the topics apart.");
            }
        }
        if (failures.stream().anyMatch(failure -> failure.cause().isEmpty())) {
            diagnostics.stream().limit(3).forEach(diagnostic -> console.error("Hadoop reports: " + diagnostic));
        }
        return Stream.concat(pulled.stream(), failures.stream().flatMap(Failure::nothing))
                .toList();
    }

    /** Runs one job, whose tasks are numbered from {@code first} on. */
    private List<Failure> runRound(List<TaskAssignment> tasks, TaskFiles files, int first) throws IOException {
        for (int task = 0; task < tasks.size(); task++) {
            files.put(TaskAssignment.name(first + task), TaskAssignment.FORMAT, tasks.get(task));
        }
        Job job = newJob(files, first, tasks.size());
        if (submitted == null) {
            submitted = job;
        }
        diagnostics.addAll(runner.run(job, console));

        List<Failure> failed = new ArrayList<>();
        for (int task = 0; task < tasks.size(); task++) {
            Optional<TaskManifest> manifest = files.get(TaskManifest.name(first + task), TaskManifest.FORMAT);
            if (manifest.isPresent()) {
                pulled.addAll(manifest.get().ranges());
                pathMatches.addAll(manifest.get().pathMatches());
                remarks.addAll(manifest.get().remarks());
            } else {
                failed.add(new Failure(tasks.get(task).ranges(), files.failure(Integer.toString(first + task))));
            }
        }
        wasCutShort = !failed.isEmpty() && !JobRunner.isLocal(conf) && !ranToItsEnd(job);
        return failed;
    }

    private static boolean ranToItsEnd(Job job) {
        try {
            return job.isSuccessful();
        } catch (IOException e) {
            return false;
        }
    }

    /** What the tasks saw of the converters' paths. */
    public List<PathMatch> pathMatches() {
        return List.copyOf(pathMatches);
    }

    public List<DecoderRemarks> remarks() {
        return DecoderRemarks.byTopic(remarks.stream());
    }

    /** The first job, once it has been run. */
    public Optional<Job> job() {
        return Optional.ofNullable(submitted);
    }

    private Job newJob(TaskFiles files, int first, int tasks) throws IOException {
        Job job = runner.newJob(JobSettings.NAME.from(conf), LoadCatalog.SECRETS);
        TaskInputFormat.configure(job, first, tasks);
        job.setMapperClass(PullMapper.class);
        job.setNumReduceTasks(0);

        // A task that fails must not take the others with it.
        job.getConfiguration().setInt(MRJobConfig.MAP_FAILURES_MAX_PERCENT, 100);
        files.announce(job.getConfiguration());
        int slots = first == 0 ? JobRunner.localSlots(conf) : 1;
        job.getConfiguration().setInt(JobRunner.LOCAL_SLOTS.key(), slots);
        int atOnce = JobRunner.isLocal(conf) ? Math.min(tasks, slots) : tasks;
        TopicSettings.MAX_BYTES_PER_SECOND
                .from(conf)
                .ifPresent(cap -> ReadThrottle.share(job.getConfiguration(), cap, atOnce));
        return job;
    }
}
