package io.camus.etl.run.schedule;

import io.camus.core.CamusException;
import io.camus.core.Causes;
import io.camus.core.ExitCode;
import io.camus.core.cli.RequestFactory;
import io.camus.etl.settings.JobSettings;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.Semaphore;
import java.util.function.Supplier;
import org.apache.hadoop.conf.Configuration;

/** The jobs of a directory. Each has a thread and a pace of its own, so one cluster's outage does not delay the rest. */
final class JobScheduler {
    private final RequestFactory launch;
    private final SingleRun load;
    private final JobFiles files;
    private final Semaphore slots;
    private final Optional<RoundBoard> board;
    private final SharedResourceGuard claims = new SharedResourceGuard();

    JobScheduler(RequestFactory launch, SingleRun load, JobFiles files, int parallel, Optional<RoundBoard> board) {
        this.launch = launch;
        this.load = load;
        this.files = files;
        this.slots = new Semaphore(parallel, true);
        this.board = board;
    }

    /** Runs each job once, and gives the gravest exit code. */
    ExitCode once() throws IOException {
        return await(admit().stream()
                .map(file ->
                        start(file, () -> rounds(file, Optional.empty()).once().code()))
                .toList());
    }

    /** Repeats each job for as long as its file exists, and looks for new files at the same pace. */
    ExitCode repeat(RoundPacer pace) throws IOException {
        Map<Path, CompletableFuture<ExitCode>> running = new HashMap<>();
        List<Path> present = admit();
        while (!launch.isCancelled()) {
            running.values().removeIf(job -> job.isDone() && !job.isCompletedExceptionally());
            present.forEach(file -> running.computeIfAbsent(file, added -> start(file, () -> serve(file, pace))));
            launch.pause(pace.every());
            try {
                present = files.list();
            } catch (IOException | UncheckedIOException e) {
                present = List.of();
                launch.console()
                        .warning("New jobs can't be looked for in " + files.directory() + ": " + Causes.describe(e));
            }
        }
        return await(running.values());
    }

    private ExitCode serve(Path file, RoundPacer pace) {
        Optional<RoundBoard.Job> onBoard = board.map(own -> own.add(JobFiles.nameOf(file)));
        try {
            return rounds(file, onBoard).repeat(pace, () -> !Files.notExists(file));
        } finally {
            onBoard.ifPresent(RoundBoard.Job::remove);
            claims.release(JobFiles.nameOf(file));
        }
    }

    /** Refuses to start any job if two would share a ledger or their metrics. */
    private List<Path> admit() throws IOException {
        List<Path> first = files.first();
        for (Path file : first) {
            List<SharedResourceGuard.Claim> wanted = new ArrayList<>();
            try {
                launch.request(List.of(file.toString()), launch.console(), request -> {
                    wanted.addAll(claimsOf(named(request.conf(), file)));
                    return ExitCode.OK;
                });
            } catch (IOException | RuntimeException e) {
                // The job's own round says what is wrong with it, and makes its claims before it loads.
                continue;
            }
            claims.take(JobFiles.nameOf(file), wanted);
        }
        return first;
    }

    private List<SharedResourceGuard.Claim> claimsOf(Configuration conf) throws IOException {
        List<SharedResourceGuard.Claim> wanted = new ArrayList<>(SharedResourceGuard.of(conf));
        if (board.isPresent()) {
            wanted.add(SharedResourceGuard.nameOf(conf));
        }
        return wanted;
    }

    /** Names a job after its file, unless it has a name, so that alerts and metrics tell the jobs apart. */
    private static Configuration named(Configuration conf, Path file) {
        if (conf.getTrimmed(JobSettings.NAME.key(), "").isEmpty()) {
            conf.set(JobSettings.NAME.key(), JobFiles.nameOf(file));
        }
        return conf;
    }

    private RoundRunner rounds(Path file, Optional<RoundBoard.Job> onBoard) {
        String name = JobFiles.nameOf(file);
        return new RoundRunner(
                launch,
                List.of(file.toString()),
                launch.console().forJob(name),
                (request, started, listener) -> {
                    // In every round, since the file may have changed.
                    claims.take(name, claimsOf(named(request.conf(), file)));
                    slots.acquireUninterruptibly();
                    try {
                        if (launch.isCancelled()) {
                            throw CamusException.stopped();
                        }
                        return load.perform(request, started, listener);
                    } finally {
                        slots.release();
                    }
                },
                onBoard);
    }

    /** What a round can't survive, such as a full heap, stops all jobs, so that no job is missing unnoticed. */
    private CompletableFuture<ExitCode> start(Path file, Supplier<ExitCode> job) {
        return CompletableFuture.supplyAsync(
                        job, task -> new Thread(task, "camus-job-" + JobFiles.nameOf(file)).start())
                .whenComplete((code, failure) -> {
                    if (failure != null) {
                        launch.cancel();
                    }
                });
    }

    private ExitCode await(Collection<CompletableFuture<ExitCode>> jobs) {
        ExitCode gravest = ExitCode.OK;
        for (CompletableFuture<ExitCode> job : jobs) {
            try {
                gravest = gravest.and(job.join());
            } catch (CompletionException e) {
                gravest = gravest.and(launch.console().failure(e));
            }
        }
        return gravest;
    }
}
