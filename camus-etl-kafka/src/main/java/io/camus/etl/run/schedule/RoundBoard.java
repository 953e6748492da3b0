package io.camus.etl.run.schedule;

import io.camus.core.ExitCode;
import io.camus.etl.observe.metrics.Metric;
import io.camus.etl.observe.metrics.MetricsListener;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.LongSupplier;

/** How the last round of each job has ended. Rounds write to it and requests read it, and neither holds its lock for any I/O. */
final class RoundBoard {
    /** Whether rounds succeed, and in a line for each reason why not. */
    record Health(boolean isWell, String text) {}

    private final Duration stalledAfter;
    private final LongSupplier nanoTime;
    private final List<Job> jobs = new ArrayList<>();
    private long lastLeft;

    RoundBoard(Duration stalledAfter, LongSupplier nanoTime) {
        this.stalledAfter = stalledAfter;
        this.nanoTime = nanoTime;
        this.lastLeft = nanoTime.getAsLong();
    }

    /** Adds a job, under the name of its file or, if it is the only one, under none. */
    synchronized Job add(String file) {
        Job job = new Job(file);
        jobs.add(job);
        return job;
    }

    /** By each job's name. Two have the same only while the scheduler refuses one of them, and then the older is shown. */
    synchronized Map<String, List<Metric>> metrics() {
        Map<String, List<Metric>> byName = new TreeMap<>();
        jobs.stream().filter(job -> !job.metrics.isEmpty()).forEach(job -> byName.putIfAbsent(job.name, job.metrics));
        return byName;
    }

    /** It quotes no error, since those can hold paths, settings and records. */
    synchronized Health health() {
        List<String> troubles = jobs.isEmpty() && isLongAgo(lastLeft)
                ? List.of("There is no job to run.")
                : jobs.stream().flatMap(job -> job.trouble().stream()).toList();
        return new Health(troubles.isEmpty(), (troubles.isEmpty() ? "OK" : String.join("\n", troubles)) + "\n");
    }

    private boolean isLongAgo(long time) {
        return Duration.ofNanos(nanoTime.getAsLong() - time).compareTo(stalledAfter) > 0;
    }

    /** One job's place on the board. */
    final class Job implements MetricsListener {
        private final String label;
        private long lastEnded = nanoTime.getAsLong();
        private ExitCode code = ExitCode.OK;
        private String name = "";
        private List<Metric> metrics = List.of();

        private Job(String file) {
            this.label = file.isEmpty() ? "" : "[" + file.replaceAll("\\p{Cc}", "?") + "] ";
        }

        @Override
        public void accept(String job, List<Metric> latest) {
            synchronized (RoundBoard.this) {
                name = job;
                metrics = List.copyOf(latest);
            }
        }

        /** A round that gave way to another run shows that the job is alive, but not that it is mended. */
        void roundEnded(ExitCode ended) {
            synchronized (RoundBoard.this) {
                lastEnded = nanoTime.getAsLong();
                code = ended == ExitCode.BUSY ? code : ended;
            }
        }

        void remove() {
            synchronized (RoundBoard.this) {
                jobs.remove(this);
                lastLeft = nanoTime.getAsLong();
            }
        }

        private Optional<String> trouble() {
            if (code == ExitCode.FAILED || code == ExitCode.USAGE) {
                return Optional.of(label + "The last round failed with code " + code.status() + ". The log says why.");
            }
            return isLongAgo(lastEnded)
                    ? Optional.of(label + "No round has ended for over " + stalledAfter.toSeconds() + " s.")
                    : Optional.empty();
        }
    }
}
