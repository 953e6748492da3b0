package io.camus.etl.admin.reload;

import io.camus.core.CamusException;
import io.camus.core.ExitCode;
import io.camus.core.cli.CommandRequest;
import io.camus.core.cli.Table;
import io.camus.core.destination.StagedFile;
import io.camus.core.ledger.StagingDirectories;
import io.camus.core.note.ReloadNotices;
import io.camus.core.storage.PathTree;
import io.camus.core.store.RunLock;
import io.camus.etl.job.JobEnvironment;
import io.camus.etl.kafka.KafkaCluster;
import io.camus.etl.model.CommitResult;
import io.camus.etl.model.Hold;
import io.camus.etl.model.LedgerChange;
import io.camus.etl.observe.report.RejectionTolerance;
import io.camus.etl.observe.report.TroubleMessages;
import io.camus.etl.run.PostCommitActions;
import io.camus.etl.run.RangePull;
import io.camus.etl.run.RecoverStage;
import io.camus.etl.run.commit.GuardedLedger;
import io.camus.etl.run.commit.Transaction;
import io.camus.etl.settings.KafkaSettings;
import io.camus.sweep.SweptTopic;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.apache.hadoop.fs.Path;

/** Reloads one topic: reads the chosen ranges again, replaces their files in one commit, and sweeps again what that has made stale. */
public final class ReloadRun {
    private static final Duration LOCK_PATIENCE = Duration.ofSeconds(30);

    /** How far below the root a source directory usually lies. One that is emptied stays, since the sweeper knows its topic by it. */
    private static final int SOURCE_DEPTH = 2;

    /** What was done, and whether a person should look. */
    public record Result(ReloadReport report, ExitCode code) {}

    private final CommandRequest request;
    private final JobEnvironment job;
    private final String topic;
    private final ReloadChoice choice;
    private final GuardedLedger ledger;
    private final List<Resweep> resweeps = new ArrayList<>();
    private ExitCode code = ExitCode.OK;

    public ReloadRun(CommandRequest request, JobEnvironment job, String topic, ReloadChoice choice) {
        this.request = request;
        this.job = job;
        this.topic = topic;
        this.choice = choice;
        this.ledger = new GuardedLedger(job);
    }

    /** What would be replaced. It changes nothing, and refuses what the reload would. */
    public ReloadReport preview() throws IOException {
        try (KafkaCluster cluster = KafkaCluster.of(job)) {
            ReloadPlanner planner = new ReloadPlanner(job, topic, ledger.unguarded(), ledger.newest(), cluster);
            ReloadScope scope = planner.scope(choice, planner.sweptTopics());
            ReloadRanges ranges = planner.ranges(scope);
            planner.recountIfCompacted(ranges);
            return ReloadReport.preview(topic, scope, ranges);
        }
    }

    public Result commit() throws IOException {
        ReloadReport report;
        // Before the lock, which would create a mistyped history path.
        ReloadPlanner.requireLoaded(ledger.newest(), topic);
        try (RunLock lock = ledger.lock(LOCK_PATIENCE);
                KafkaCluster cluster = KafkaCluster.of(job)) {
            report = replace(new RecoverStage(job, ledger).run(), cluster);
        }
        Set<String> stale = new HashSet<>();
        for (Resweep resweep : resweeps) {
            resweep.sweep(request, this::note).forEach(directory -> stale.add(directory.toString()));
        }
        return new Result(report.withoutSwept(stale), code);
    }

    private ReloadReport replace(Transaction transaction, KafkaCluster cluster) throws IOException {
        TroubleMessages.refuseIfHeld(
                transaction.waiting().stream()
                        .filter(hold -> hold.topic().equals(topic))
                        .toList(),
                hold -> hold + " Nothing was reloaded.");
        ReloadPlanner planner = new ReloadPlanner(job, topic, ledger.unguarded(), transaction.base(), cluster);
        Path root = job.directories().rootOf(topic);
        ReloadNotices notices = new ReloadNotices(job.storage(), root);
        String id = StagingDirectories.idOf(job.directories().ledger());
        long number = transaction.base().number() + 1;
        ReloadReport report;
        LedgerChange change;
        try {
            // Staged work makes the next run commit, and so clear the notice, should this one die.
            job.storage().createDirectories(transaction.stagingDirectory());
            notices.post(
                    id,
                    number,
                    job.run(),
                    new ReloadNotices.Notice(
                            topic,
                            planner.directories(SOURCE_DEPTH).stream()
                                    .map(directory -> PathTree.relative(directory, root))
                                    .toList()));
            List<SweptTopic> sweptTopics = planner.sweptTopics();
            for (SweptTopic swept : sweptTopics) {
                swept.fence(job.run(), job.clock());
            }
            ReloadScope scope = planner.scope(choice, sweptTopics);
            Reread reread = read(planner, scope, transaction);
            change = new ReloadCommit(job, topic, transaction, planner.history()).of(scope, reread);
            report = ReloadReport.preview(topic, scope, planner.ranges(scope)).done(reread.files());
            for (SweptTopic swept : sweptTopics) {
                Resweep resweep = Resweep.of(swept, scope, reread.files(), job.conf());
                resweep.unmark();
                resweeps.add(resweep);
            }
            judge(reread.result());
        } catch (IOException | RuntimeException e) {
            notices.retract(id, number, job.run());
            transaction.abandon();
            throw e;
        }
        CommitResult result;
        try {
            result = ledger.commit(transaction, change);
        } catch (CamusException e) {
            if (e.code() == ExitCode.BUSY) {
                notices.retract(id, number, job.run());
            }
            throw e;
        }
        TroubleMessages.holds(Hold.ofUnpublished(result.publication())).forEach(text -> note(ExitCode.FAILED, text));
        TroubleMessages.unaccounted(result.publication()).forEach(text -> note(ExitCode.ATTENTION, text));
        for (String directory : change.details().replacement().replaced().stream()
                .filter(file -> file.kind() == StagedFile.Kind.DATA)
                .map(StagedFile::directory)
                .distinct()
                .toList()) {
            PathTree.prune(job.storage(), new Path(directory), root.depth() + SOURCE_DEPTH);
        }
        PostCommitActions.catchUp(job, result, job.console()::warning);
        return report;
    }

    /** Reads again from the start if a unit that was to keep some files turns out to need replacing whole. */
    private Reread read(ReloadPlanner planner, ReloadScope scope, Transaction transaction) throws IOException {
        for (int round = 1; ; round++) {
            ReloadRanges ranges = planner.ranges(scope);
            Reread reread = new Reread(
                    scope,
                    planner.pull()
                            .run(
                                    ranges.toRead(),
                                    new Path(transaction.stagingDirectory(), "round-" + round),
                                    transaction.base().matchedPaths(),
                                    planner.wanted(scope)));
            ranges.requireSameRecords(reread::recordsIn);
            long newlyDropped = reread.result().counts().tooOld() - scope.tooOld();
            if (newlyDropped > 0) {
                throw CamusException.failed(
                        "%s that were kept before would now be dropped as too old. Nothing was changed. To keep all, add -D %s=-1."
                                .formatted(
                                        Table.count(newlyDropped, "record"), KafkaSettings.MAX_HISTORICAL_DAYS.key()));
            }
            List<ReloadUnit> moved = reread.moved();
            if (moved.isEmpty()) {
                return reread;
            }
            job.console()
                    .note("The settings now place the records of " + Table.count(moved.size(), "range")
                            + " beside the period otherwise, so all their files are replaced too.");
            scope.add(moved, List.of());
        }
    }

    private void judge(RangePull.Result read) {
        read.attention().forEach(text -> note(ExitCode.ATTENTION, text));
        RejectionTolerance.of(job.conf()).judge(topic, read.counts()).ifPresent(text -> note(ExitCode.ATTENTION, text));
    }

    private void note(ExitCode noted, String text) {
        code = code.and(noted);
        job.console().note(noted, text);
    }
}
