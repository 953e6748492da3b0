package io.camus.etl.run.schedule;

import io.camus.core.CamusException;
import io.camus.core.ExitCode;
import io.camus.core.cli.Arguments;
import io.camus.core.cli.RequestFactory;
import io.camus.etl.settings.MonitorSettings;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.apache.hadoop.conf.Configuration;

/** Makes many loads of one command line: {@code --every}, {@code --jobs}, or both. */
public final class Schedule {
    private static final int DEFAULT_PARALLEL = 4;
    /** How much longer than the interval a round may take to end, by default. */
    private static final Duration STALL_ALLOWANCE = Duration.ofHours(1);

    private final RequestFactory launch;
    private final SingleRun load;

    public Schedule(RequestFactory launch, SingleRun load) {
        this.launch = launch;
        this.load = load;
    }

    public static boolean isAskedFor(Arguments arguments) {
        return Stream.of("every", "jobs", "parallel", "listen", "stalled-after").anyMatch(arguments::has);
    }

    public ExitCode run() throws IOException {
        Arguments arguments = launch.arguments();
        Optional<RoundPacer> pace = arguments.duration("every").map(RoundPacer::new);
        Optional<JobFiles> files = arguments.value("jobs").map(Path::of).map(JobFiles::new);
        int parallel = arguments.number("parallel").orElse(DEFAULT_PARALLEL);
        if (arguments.has("parallel") && (files.isEmpty() || parallel == 0)) {
            throw CamusException.usage("--parallel needs --jobs, and a number above zero.");
        }
        if (arguments.has("new-destination")) {
            throw CamusException.usage(
                    "--new-destination is for one run of one job. Make that run without --every and --jobs.");
        }
        Optional<InetSocketAddress> address = arguments.value("listen").map(ListenAddress::parse);
        if (address.isEmpty()) {
            if (arguments.has("stalled-after")) {
                throw CamusException.usage("--stalled-after needs --listen.");
            }
            return runRounds(pace, files, parallel, Optional.empty());
        }
        RoundPacer served = pace.orElseThrow(() -> CamusException.usage(
                "--listen needs --every, since a single run ends before it can be asked. For its metrics, set "
                        + MonitorSettings.PROMETHEUS_FILE.key() + "."));
        RoundBoard board = new RoundBoard(stalledAfter(served.every()), System::nanoTime);
        try (MonitorServer server = MonitorServer.start(address.get(), board)) {
            launch.console().note("Serving /metrics and /health at " + server.url());
            return runRounds(pace, files, parallel, Optional.of(board));
        }
    }

    private Duration stalledAfter(Duration every) {
        Duration limit = launch.arguments().duration("stalled-after").orElse(every.plus(STALL_ALLOWANCE));
        if (limit.compareTo(every) <= 0) {
            throw CamusException.usage(
                    "--stalled-after must be longer than --every, or /health would fail between rounds.");
        }
        return limit;
    }

    private ExitCode runRounds(
            Optional<RoundPacer> pace, Optional<JobFiles> files, int parallel, Optional<RoundBoard> board)
            throws IOException {
        if (pace.isPresent()) {
            Configuration.addDefaultResource("io/camus/etl/run/schedule/rounds-default.xml");
        }
        if (files.isEmpty()) {
            return new RoundRunner(
                            launch, List.of(), launch.console().withoutProgress(), load, board.map(own -> own.add("")))
                    .repeat(pace.orElseThrow(), () -> true);
        }
        JobScheduler jobs = new JobScheduler(launch, load, files.get(), parallel, board);
        return pace.isPresent() ? jobs.repeat(pace.get()) : jobs.once();
    }
}
