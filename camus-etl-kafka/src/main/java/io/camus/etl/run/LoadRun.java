package io.camus.etl.run;

import io.camus.core.store.RunLock;
import io.camus.etl.job.JobEnvironment;
import io.camus.etl.kafka.KafkaCluster;
import io.camus.etl.model.Commit;
import io.camus.etl.model.CommitResult;
import io.camus.etl.observe.RunMonitor;
import io.camus.etl.observe.report.RunReport;
import io.camus.etl.run.commit.GuardedLedger;
import io.camus.etl.run.commit.Transaction;
import java.io.IOException;

/** One run of the load job, as the list of its stages. */
public final class LoadRun {
    private final JobEnvironment job;
    private final GuardedLedger ledger;
    private final RunMonitor monitor;

    public LoadRun(JobEnvironment job, GuardedLedger.OnNewDestination onNewDestination) {
        this.job = job;
        this.ledger = new GuardedLedger(job, onNewDestination);
        this.monitor = new RunMonitor(job.conf(), job.console(), job.clock(), job.run(), job.cancelled());
    }

    /** Loads what is new. Metrics and alerts go out once the lock is released, however the run ends. */
    public RunReport run() throws IOException {
        return monitor.watch(() -> {
            try (RunLock lock = ledger.lock()) {
                return runStages();
            }
        });
    }

    private RunReport runStages() throws IOException {
        StageTimer timer = new StageTimer();

        Transaction transaction = new RecoverStage(job, ledger).run();
        Commit base = transaction.base();
        timer.finished("pre-setup");

        PlanStage.Result planned;
        PullStage.Result pulled;
        try (KafkaCluster cluster = KafkaCluster.of(job)) {
            planned = new PlanStage(job, cluster).run(base, transaction.waiting());
            RunAnnouncement.print(job, planned.setup(), planned.tasks().size());
            timer.finished("getSplits");

            pulled = new PullStage(job, cluster).run(transaction, planned);
            timer.finished("hadoop");
        }

        DecideStage.Result judged = new DecideStage(job, ledger, monitor::warn).run(transaction, planned, pulled);

        // The only point of no return. Publishing and tidying follow within it.
        CommitResult committed = ledger.commit(transaction, judged.change());
        monitor.committed(committed);
        timer.finished("commit");

        timer.report(pulled.job(), job.conf(), job.console());
        PostCommitActions.catchUp(job, committed, monitor::warn);
        ArchiveExpiry.afterCommit(
                ledger.unguarded(), base, committed.commit(), planned.setup().snapshot(), monitor::warn);
        return new ReportStage(job, monitor)
                .run(transaction, planned.setup().snapshot(), pulled.remarks(), judged, committed);
    }
}
