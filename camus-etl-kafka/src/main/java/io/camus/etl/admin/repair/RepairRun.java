package io.camus.etl.admin.repair;

import static java.util.Objects.requireNonNull;

import io.camus.core.CamusException;
import io.camus.core.ExitCode;
import io.camus.core.cli.CommandRequest;
import io.camus.core.destination.StagedFile;
import io.camus.etl.admin.reload.KafkaReach;
import io.camus.etl.admin.reload.ReloadChoice;
import io.camus.etl.admin.reload.ReloadReport;
import io.camus.etl.admin.reload.ReloadRun;
import io.camus.etl.admin.reload.ReloadUnit;
import io.camus.etl.admin.reload.TopicHistory;
import io.camus.etl.admin.verify.DamageFinder;
import io.camus.etl.job.JobEnvironment;
import io.camus.etl.kafka.KafkaCluster;
import io.camus.etl.model.Commit;
import io.camus.etl.run.commit.CommitHistory;
import io.camus.etl.run.commit.GuardedLedger;
import io.camus.etl.run.plan.PlannedRun;
import java.io.IOException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;
import org.apache.hadoop.fs.Path;

/** Finds the files that are missing or damaged, as far back as Kafka reaches, and reloads them with one commit for each topic. */
public final class RepairRun {
    /** The histories of so many topics are in memory at once. */
    private static final int TOPICS_AT_ONCE = 50;

    /** Which files are read, and not only looked for. */
    public enum Depth {
        /** Those of the retained commits, and what was swept while Kafka had its records. */
        RECENT,
        ALL
    }

    /**
     * What was found, and what would be or was done about it. It is what {@code verify --repair --json} prints.
     *
     * @param unrepaired what a reload can't mend, with the reason
     */
    public record Report(List<String> found, List<ReloadReport> reloads, List<String> unrepaired) {}

    private record Damage(Set<String> stagedNames, Set<Path> sweptDirectories, Set<String> refusals)
            implements ReloadChoice {
        @Override
        public void leaveOut(CamusException refusal) {
            refusals.add(refusal.withoutState());
        }

        @Override
        public List<ReloadUnit> units(TopicHistory history) {
            return history.units().stream()
                    .filter(unit -> unit.files().stream().anyMatch(file -> stagedNames.contains(file.staged())))
                    .toList();
        }
    }

    private interface Action {
        ReloadReport apply(ReloadRun reload) throws IOException;
    }

    private final CommandRequest request;
    private final JobEnvironment job;
    private final Depth depth;
    private final Report report = new Report(new ArrayList<>(), new ArrayList<>(), new ArrayList<>());
    private ExitCode code = ExitCode.OK;

    public RepairRun(CommandRequest request, JobEnvironment job, Depth depth) {
        this.request = request;
        this.job = job;
        this.depth = depth;
    }

    /** It changes nothing. */
    public Report preview() throws IOException {
        return run(ReloadRun::preview);
    }

    public Report commit() throws IOException {
        return run(reload -> {
            ReloadRun.Result result = reload.commit();
            code = code.and(result.code());
            return result.report();
        });
    }

    /** What the reloads came to. */
    public ExitCode code() {
        return code;
    }

    private Report run(Action action) throws IOException {
        GuardedLedger ledger = new GuardedLedger(job);
        Commit last = ledger.newest();
        CommitHistory retained = CommitHistory.read(ledger.unguarded());
        KafkaReach kafka;
        try (KafkaCluster cluster = KafkaCluster.of(job)) {
            kafka = new KafkaReach(last, cluster.snapshot(name -> last.topics().containsKey(name)));
        }
        PlannedRun.requireSameCluster(last, kafka.snapshot(), job.conf());
        List<String> topics = List.copyOf(last.topics().keySet());
        Map<String, Damage> damaged = new TreeMap<>();
        for (int from = 0; from < topics.size(); from += TOPICS_AT_ONCE) {
            for (Map.Entry<String, TopicHistory> topic : TopicHistory.read(
                            ledger.unguarded(),
                            last,
                            topics.subList(from, Math.min(topics.size(), from + TOPICS_AT_ONCE)))
                    .entrySet()) {
                find(topic.getKey(), topic.getValue(), retained, kafka)
                        .ifPresent(damage -> damaged.put(topic.getKey(), damage));
            }
        }
        for (Map.Entry<String, Damage> topic : damaged.entrySet()) {
            CommandRequest own = request.with(job.conf(), job.run() + "r" + topics.indexOf(topic.getKey()));
            try {
                report.reloads()
                        .add(action.apply(new ReloadRun(
                                own, JobEnvironment.of(own, job.directories()), topic.getKey(), topic.getValue())));
            } catch (CamusException e) {
                if (e.code() == ExitCode.BUSY) {
                    throw e;
                }
                topic.getValue().refusals().add(e.getMessage());
            }
            topic.getValue()
                    .refusals()
                    .forEach(refusal -> report.unrepaired().add("Topic " + topic.getKey() + ": " + refusal));
        }
        return report;
    }

    private Optional<Damage> find(String topic, TopicHistory history, CommitHistory retained, KafkaReach kafka)
            throws IOException {
        long firstRetained = retained.entries().stream()
                .mapToLong(entry -> entry.commit().number())
                .min()
                .orElse(0);
        // Of older files that Kafka can't supply either, no one is told: a consumer may have taken them away long ago.
        List<ReloadUnit> units = history.units().stream()
                .filter(unit -> unit.lastCommit() >= firstRetained
                        || kafka.whyGone(unit).isEmpty())
                .toList();
        Map<Boolean, List<StagedFile>> isRead = units.stream()
                .collect(Collectors.partitioningBy(
                        unit -> depth == Depth.ALL || unit.lastCommit() >= firstRetained,
                        Collectors.flatMapping(unit -> unit.files().stream(), Collectors.toList())));
        DamageFinder finder = new DamageFinder(job, topic);
        Map<StagedFile, String> wrong = new LinkedHashMap<>(finder.missing(requireNonNull(isRead.get(false))));
        wrong.putAll(finder.damaged(requireNonNull(isRead.get(true))));
        Map<Path, String> swept = finder.swept(
                retained,
                depth == Depth.ALL
                        ? Long.MIN_VALUE
                        : units.stream()
                                .mapToLong(ReloadUnit::firstSweepable)
                                .min()
                                .orElse(Long.MAX_VALUE));
        report.found().addAll(wrong.values());
        report.found().addAll(swept.values());
        // Making a directory again brings these back. Choosing their ranges would replace other days too.
        wrong.keySet().removeAll(finder.cleanedInto(swept.keySet(), wrong.keySet()));
        Map<Boolean, List<ReloadUnit>> isThere = units.stream()
                .filter(unit -> unit.files().stream().anyMatch(wrong::containsKey))
                .collect(Collectors.partitioningBy(unit -> kafka.whyGone(unit).isEmpty()));
        kafka.describeGone(requireNonNull(isThere.get(false)))
                .ifPresent(gone -> report.unrepaired()
                        .add("Topic " + topic + ": Kafka no longer has " + gone
                                + ". Restore those files from a backup."));
        Set<String> stagedNames = requireNonNull(isThere.get(true)).stream()
                .flatMap(unit -> unit.files().stream())
                .map(StagedFile::staged)
                .collect(Collectors.toSet());
        return stagedNames.isEmpty() && swept.isEmpty()
                ? Optional.empty()
                : Optional.of(new Damage(stagedNames, swept.keySet(), new LinkedHashSet<>()));
    }
}
