package io.camus.etl.observe.status;

import io.camus.core.CamusException;
import io.camus.core.storage.Storage;
import io.camus.etl.compat.CamusTakeover;
import io.camus.etl.job.JobEnvironment;
import io.camus.etl.model.Commit;
import io.camus.etl.model.DeferredPartition;
import io.camus.etl.model.Plan;
import io.camus.etl.observe.upkeep.TopicUpkeep;
import io.camus.etl.observe.upkeep.UpkeepReader;
import io.camus.etl.quarantine.QuarantineFile;
import io.camus.etl.run.commit.CommitHistory;
import io.camus.etl.run.commit.GuardedLedger;
import io.camus.etl.run.plan.PlannedRun;
import io.camus.etl.run.plan.SmallRangeFinder;
import java.io.IOException;
import java.nio.file.AccessDeniedException;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import org.apache.hadoop.security.AccessControlException;

/** Reads how a job stands. It takes no lock, and works without Kafka too. */
public final class StatusReader {
    private final JobEnvironment job;
    private final GuardedLedger ledger;
    private final List<String> problems = new ArrayList<>();

    private StatusReader(JobEnvironment job) {
        this.job = job;
        this.ledger = new GuardedLedger(job);
    }

    /** The status of those of the job's topics that are asked for, with its hours cut in a zone. */
    public static Status read(JobEnvironment job, Predicate<String> asked, ZoneId zone) throws IOException {
        StatusReader reader = new StatusReader(job);
        Predicate<String> wanted = reader.selected().and(asked);
        StatusInputs inputs = reader.inputs(wanted);
        return inputs.status(
                        job.directories().destinationPath(),
                        wanted,
                        job.clock().instant().atZone(zone))
                .withWaiting(inputs.backlog().map(reader::waits).orElse(List.of()));
    }

    /** The job's topics or, if their service gives no list, those of them that the ledger knows. */
    private Predicate<String> selected() throws IOException {
        try {
            return job.topics().fetchFilter();
        } catch (CamusException e) {
            if (job.cancelled().getAsBoolean()) {
                throw e;
            }
            problems.add(e.withoutState());
            return job.topics()
                    .configuredFilter()
                    .and(Set.copyOf(ledger.newest().topics().keySet())::contains);
        }
    }

    private List<DeferredPartition> waits(Backlog backlog) {
        long now = job.clock().millis();
        Plan plan = PlannedRun.planner(job.conf(), now).plan(backlog.last(), backlog.snapshot(), Map.of());
        return new SmallRangeFinder(plan, job.conf()).judge(backlog.oldest(), backlog.retention(), now);
    }

    private StatusInputs inputs(Predicate<String> wanted) throws IOException {
        Commit last = ledger.newest();
        CommitHistory history = ledger.history(last);
        // A run may have committed in between.
        for (CommitHistory.Entry entry : history.entries()) {
            last = entry.commit().number() > last.number() ? entry.commit() : last;
        }
        if (new CamusTakeover(job, ledger).hasRunSince(last)) {
            job.console().note("The original Camus has offsets that are not in the ledger yet, so lag is too high.");
        }
        Set<Long> published = ledger.unguarded().commits().publishedNumbers();
        Map<String, Long> quarantined = quarantined(wanted);
        problems.addAll(history.problems());
        Map<String, TopicUpkeep> upkeep = new UpkeepReader(job.storage(), job.directories(), job.console()::warning)
                .read(last.topics().keySet().stream().filter(wanted).toList());
        Optional<Backlog> backlog = backlog(last, wanted);
        return new StatusInputs(last, history.entries(), published, quarantined, backlog, upkeep, problems);
    }

    private Map<String, Long> quarantined(Predicate<String> wanted) throws IOException {
        Map<String, Long> records = new HashMap<>();
        for (Storage.Entry topic : job.storage().list(job.directories().quarantine())) {
            try {
                if (topic.isDirectory() && wanted.test(topic.name())) {
                    QuarantineFile.listIn(job.storage(), topic.path())
                            .forEach(file -> records.merge(topic.name(), file.records(), Long::sum));
                }
            } catch (AccessDeniedException | AccessControlException e) {
                job.console()
                        .warning("The quarantine of topic " + topic.name()
                                + " is for the job's user alone, so its records are not counted here.");
            }
        }
        return records;
    }

    private Optional<Backlog> backlog(Commit last, Predicate<String> wanted) {
        try {
            return Optional.of(Backlog.read(last, wanted, job.conf(), job.cancelled(), problems::add));
        } catch (CamusException e) {
            if (job.cancelled().getAsBoolean()) {
                throw e;
            }
            problems.add(e.withoutState());
            return Optional.empty();
        }
    }
}
