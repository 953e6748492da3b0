package io.camus.etl.admin.reload;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.camus.core.cli.Arguments;
import io.camus.core.cli.CommandRequest;
import io.camus.core.cli.Console;
import io.camus.core.storage.ScratchDirectory;
import io.camus.etl.TestJob;
import io.camus.etl.job.JobDirectories;
import io.camus.etl.job.JobEnvironment;
import io.camus.etl.model.TimeSpan;
import io.camus.testkit.fault.FaultyStorage;
import java.io.IOException;
import java.io.OutputStream;
import java.io.PrintStream;
import java.time.Clock;
import java.util.List;
import java.util.Set;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Predicate;
import org.apache.hadoop.mapred.JobConf;

/** Reloads a lake's first two days over storage that a test can watch, fail or stop. */
public record ReloadDriver(ReloadLake lake) {
    /** Whether it ran to its end. */
    public boolean reload(FaultyStorage.Hook hook) throws IOException {
        return drive(
                lake.job,
                hook,
                (request, job) -> new ReloadRun(
                                request,
                                job,
                                lake.topic,
                                ReloadChoice.of(TimeSpan.between(ReloadLake.at(0), ReloadLake.at(48)), warning -> {}))
                        .commit());
    }

    /** A use case of the load job. */
    public interface Work {
        Object run(CommandRequest request, JobEnvironment job) throws IOException;
    }

    public static boolean drive(TestJob settings, FaultyStorage.Hook hook, Work work) throws IOException {
        JobConf conf = new JobConf();
        settings.settings.forEach((key, value) -> conf.set(key.toString(), value.toString()));
        PrintStream nowhere = new PrintStream(OutputStream.nullOutputStream(), true, UTF_8);
        Clock clock = Clock.systemUTC();
        try (ScratchDirectory scratch = new ScratchDirectory()) {
            CommandRequest request = new CommandRequest(
                    Arguments.parse(List.of(), List.of()),
                    "",
                    conf,
                    Set.of(),
                    new Console(nowhere, nowhere, Console.Style.QUIET),
                    scratch,
                    clock,
                    CommandRequest.newRunId(clock),
                    () -> false);
            JobEnvironment job = JobEnvironment.of(request, JobDirectories.of(conf));
            Object unused = work.run(
                    request,
                    new JobEnvironment(
                            conf,
                            job.directories(),
                            new FaultyStorage(job.storage(), hook),
                            job.topics(),
                            job.console(),
                            scratch,
                            clock,
                            job.run(),
                            job.cancelled()));
            return true;
        } catch (FaultyStorage.Killed e) {
            return false;
        } catch (IOException e) {
            // It was killed in one of several threads.
            if (e.getCause() instanceof FaultyStorage.Killed) {
                return false;
            }
            throw e;
        }
    }

    /** Stops a driver for good once it has changed storage so many times, of those that a test counts. */
    public static FaultyStorage.Hook killAfter(int changes, Predicate<FaultyStorage.Point> counted) {
        AtomicInteger left = new AtomicInteger(changes);
        Set<FaultyStorage.Operation> changing =
                Set.of(FaultyStorage.Operation.CREATE, FaultyStorage.Operation.MOVE, FaultyStorage.Operation.DELETE);
        return point -> {
            boolean counts = point.moment() == FaultyStorage.Moment.AFTER
                    && changing.contains(point.operation())
                    && counted.test(point);
            if (left.get() <= 0 || (counts && left.decrementAndGet() <= 0)) {
                throw new FaultyStorage.Killed();
            }
        };
    }
}
