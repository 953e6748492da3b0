package io.camus.etl.observe;

import io.camus.core.CamusException;
import io.camus.core.Causes;
import io.camus.core.ExitCode;
import io.camus.core.cli.Console;
import io.camus.etl.job.JobEnvironment;
import io.camus.etl.model.CommitResult;
import io.camus.etl.observe.alerts.AlertChannel;
import io.camus.etl.observe.alerts.AlertDigest;
import io.camus.etl.observe.metrics.Metric;
import io.camus.etl.observe.metrics.MetricsListener;
import io.camus.etl.observe.metrics.PrometheusFile;
import io.camus.etl.observe.metrics.StatsdSender;
import io.camus.etl.observe.report.EndangeredTopic;
import io.camus.etl.observe.report.RunOutcome;
import io.camus.etl.observe.report.RunReport;
import io.camus.etl.observe.report.TroubleMessages;
import io.camus.etl.observe.status.Backlog;
import io.camus.etl.observe.upkeep.TopicUpkeep;
import io.camus.etl.observe.upkeep.UpkeepReader;
import io.camus.etl.settings.JobSettings;
import io.camus.etl.settings.MonitorSettings;
import java.io.IOException;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.BooleanSupplier;
import java.util.function.Function;
import org.apache.hadoop.conf.Configuration;

/** Watches one run, and then sends what is configured. Nothing that goes wrong in sending changes the run's result. */
public final class RunMonitor {
    private final Configuration conf;
    private final Console console;
    private final Clock clock;
    private final String run;
    private final BooleanSupplier cancelled;
    private final Optional<MetricsListener> listener;
    private Function<List<String>, Map<String, TopicUpkeep>> upkeep = topics -> Map.of();
    private final List<String> warnings = new ArrayList<>();
    private List<String> gaps = List.of();
    private List<EndangeredTopic> behind = List.of();

    /** A run, from taking its lock to releasing it. */
    public interface Run {
        RunReport run() throws IOException;
    }

    private interface Sending {
        void send() throws IOException;
    }

    /** A monitor for a run that has not got as far as knowing its directories. */
    public RunMonitor(
            Configuration conf,
            Console console,
            Clock clock,
            String run,
            BooleanSupplier cancelled,
            Optional<MetricsListener> listener) {
        this.conf = conf;
        this.console = console;
        this.clock = clock;
        this.run = run;
        this.cancelled = cancelled;
        this.listener = listener;
    }

    public RunMonitor(JobEnvironment job, Optional<MetricsListener> listener) {
        this(job.conf(), job.console(), job.clock(), job.run(), job.cancelled(), listener);
        this.upkeep = new UpkeepReader(job.storage(), job.directories(), console::warning)::read;
    }

    /** The run calls this as soon as it has committed: no later run meets the same gaps, even if this one fails. */
    public void committed(CommitResult result) {
        gaps = TroubleMessages.gaps(result.details().jumps());
    }

    /** Whether metrics or alerts go anywhere. */
    public boolean isListenedTo() {
        return wantsMetrics() || !AlertChannel.configured(conf, clock).isEmpty();
    }

    private boolean wantsMetrics() {
        return listener.isPresent()
                || MonitorSettings.STATSD.from(conf)
                || MonitorSettings.PROMETHEUS_FILE.from(conf).isPresent();
    }

    /** Notes what the run has left in Kafka. */
    public void left(Backlog backlog) {
        behind = backlog.endangeredTopics(clock.millis());
    }

    /** Prints a warning, and keeps it for the digest. */
    public void warn(String warning) {
        console.warning(warning);
        warnings.add(warning);
    }

    /** Returns or throws what {@code work} does. A run that gave way to another, or was stopped, sends nothing. */
    public RunReport watch(Run work) throws IOException {
        Instant began = clock.instant();
        RunReport report;
        try {
            report = work.run();
        } catch (IOException | RuntimeException | Error e) {
            failed(began, e);
            throw e;
        }
        tell(outcome(began, report.exitCode(), report.topics(), report.failures(), report.attention()));
        return report;
    }

    /** Tells of a run that ended with no report. */
    public void failed(Instant began, Throwable failure) {
        ExitCode code = failure instanceof CamusException known ? known.code() : ExitCode.FAILED;
        if (code != ExitCode.BUSY && !cancelled.getAsBoolean()) {
            tell(outcome(began, code, List.of(), List.of(Causes.describe(failure)), List.of()));
        }
    }

    private RunOutcome outcome(
            Instant began,
            ExitCode code,
            List<RunReport.TopicSummary> topics,
            List<String> failures,
            List<String> attention) {
        Instant now = clock.instant();
        return new RunOutcome(
                JobSettings.NAME.from(conf),
                run,
                code,
                now,
                Duration.between(began, now),
                topics,
                failures,
                attention,
                gaps,
                behind,
                List.copyOf(warnings));
    }

    /** Storage is asked only if the answer goes somewhere. */
    private Map<String, TopicUpkeep> upkeepOf(RunOutcome outcome) {
        return outcome.topics().isEmpty() || !wantsMetrics()
                ? Map.of()
                : upkeep.apply(outcome.topics().stream()
                        .map(RunReport.TopicSummary::topic)
                        .toList());
    }

    private void tell(RunOutcome outcome) {
        List<Metric> metrics = Metric.of(outcome, upkeepOf(outcome));
        listener.ifPresent(own -> own.accept(outcome.job(), metrics));
        attempt(MonitorSettings.PROMETHEUS_FILE.key(), "The metrics file was not written", () -> {
            var file = MonitorSettings.PROMETHEUS_FILE.from(conf);
            if (file.isPresent()) {
                PrometheusFile.replace(file.get(), outcome, metrics);
            }
        });
        if (MonitorSettings.STATSD.from(conf)) {
            attempt(
                    MonitorSettings.STATSD_HOST.key(),
                    "The metrics were not sent",
                    () -> StatsdSender.send(conf, metrics));
        }
        AlertDigest digest = AlertDigest.of(outcome, conf);
        if (!digest.findings().isEmpty()) {
            for (AlertChannel channel : AlertChannel.configured(conf, clock)) {
                attempt(
                        channel.key(),
                        "The alert was not delivered",
                        () -> channel.sender().send(digest));
            }
        }
    }

    private void attempt(String key, String failure, Sending sending) {
        try {
            sending.send();
        } catch (IOException | RuntimeException | LinkageError e) {
            console.warning(
                    "%s, which does not affect the data. Check %s: %s".formatted(failure, key, Causes.describe(e)));
        }
    }
}
