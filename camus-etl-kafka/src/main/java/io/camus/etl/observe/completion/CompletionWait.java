package io.camus.etl.observe.completion;

import io.camus.core.CamusException;
import io.camus.core.Pause;
import io.camus.core.note.ReloadNotices;
import io.camus.etl.job.JobEnvironment;
import io.camus.etl.model.Commit;
import io.camus.etl.model.Completeness;
import io.camus.etl.model.TimeSpan;
import io.camus.etl.run.commit.GuardedLedger;
import io.camus.etl.run.commit.LoadLedger;
import io.camus.etl.run.completeness.MarkerPlaces;
import io.camus.etl.settings.LoadCatalog;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.time.Duration;
import java.time.Instant;
import java.util.Collections;
import java.util.List;
import java.util.Optional;

/** Waits until a topic is complete through a time. It reads only the ledger and the destination. */
public record CompletionWait(JobEnvironment job, String topic, Instant through) {
    private static final Duration FIRST_PAUSE = Duration.ofMillis(250);
    private static final Duration LONGEST_PAUSE = Duration.ofSeconds(5);

    /** A directory that has lost a file, or lacks its marker, holds back the times up to this long after it. */
    private static final Duration LOOK_BACK = Duration.ofDays(1);

    /** Returns once the topic is complete, or ends the command when the time is up. */
    public void await(Optional<Duration> timeout) throws IOException {
        long began = System.nanoTime();
        String told = "";
        for (Duration pause = FIRST_PAUSE; ; pause = Collections.min(List.of(pause.multipliedBy(2), LONGEST_PAUSE))) {
            Optional<String> obstacle = findObstacle();
            if (obstacle.isEmpty()) {
                return;
            }
            Duration left = timeout.map(limit -> limit.minusNanos(System.nanoTime() - began))
                    .orElse(pause);
            if (left.isNegative() || left.isZero()) {
                throw CamusException.failed(
                        "Topic %s is not complete through %s: %s. The status command shows what holds it back."
                                .formatted(topic, through, obstacle.get()));
            } else if (!obstacle.get().equals(told)) {
                told = obstacle.get();
                job.console().note("Waiting: " + told + ".");
            }
            Pause.unlessCancelled(Collections.min(List.of(pause, left)), job.cancelled());
        }
    }

    private Optional<String> findObstacle() throws IOException {
        GuardedLedger ledger = new GuardedLedger(job);
        Commit last = ledger.newest();
        Completeness complete = last.complete().getOrDefault(topic, Completeness.NONE);
        long time = through.toEpochMilli();
        if (!last.topics().containsKey(topic) && !job.topics().fetchFilter().test(topic)) {
            throw CamusException.usage("This job does not load a topic " + topic + ".");
        } else if (time <= complete.earliest()) {
            throw CamusException.failed(
                    "Topic %s will never be complete through %s, since Kafka may have deleted records from before %s ahead of the job's first run."
                            .formatted(topic, through, Instant.ofEpochMilli(complete.earliest())));
        } else if (complete.through() < time) {
            return Optional.of(
                    complete.through() == 0
                            ? "no period is complete yet"
                            : "it is complete through " + Instant.ofEpochMilli(complete.through()));
        } else if (isUnpublished(ledger.unguarded(), last)) {
            return Optional.of("commit " + last.number() + " is not yet published");
        } else if (new ReloadNotices(job.storage(), job.directories().rootOf(topic)).isPosted(topic)) {
            return Optional.of("a reload is at work");
        }
        MarkerPlaces places =
                new MarkerPlaces(topic, LoadCatalog.CATALOG.forTopic(job.conf(), topic), job.directories());
        TimeSpan recent = TimeSpan.between(through.minus(LOOK_BACK), through);
        return places.findWithin(complete.withheld(), recent)
                .map(directory -> directory + " has lost a file")
                .or(() -> places.findWithin(complete.unmarked(), recent)
                        .map(directory -> directory + " waits for its marker"));
    }

    private boolean isUnpublished(LoadLedger ledger, Commit last) throws IOException {
        try {
            return !ledger.commits().publishedNumbers().contains(last.number())
                    && !ledger.details(last).of(topic).files().isEmpty();
        } catch (FileNotFoundException e) {
            // It has just been pruned, so there is a newer commit to look at.
            return true;
        }
    }
}
