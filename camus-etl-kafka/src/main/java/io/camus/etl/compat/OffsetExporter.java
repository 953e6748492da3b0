package io.camus.etl.compat;

import io.camus.core.CamusException;
import io.camus.core.store.RunLock;
import io.camus.etl.job.JobEnvironment;
import io.camus.etl.model.Commit;
import io.camus.etl.model.CommitDetails;
import io.camus.etl.model.LedgerChange;
import io.camus.etl.observe.report.TroubleMessages;
import io.camus.etl.run.commit.GuardedLedger;
import io.camus.etl.run.commit.Transaction;
import java.io.IOException;
import java.util.List;
import java.util.Optional;
import org.apache.hadoop.fs.Path;

/** Writes the positions as an execution of the original Camus, which then goes on from them. */
public record OffsetExporter(JobEnvironment job) {
    /** How many topics an export would hold. It changes nothing. */
    public int countTopics() throws IOException {
        return new CamusTakeover(job, new GuardedLedger(job))
                .effective()
                .topics()
                .size();
    }

    /** Commits the export, and gives the execution's directory. */
    public Path export() throws IOException {
        GuardedLedger ledger = new GuardedLedger(job);
        CamusTakeover takeover = new CamusTakeover(job, ledger);
        try (RunLock lock = ledger.lock()) {
            Transaction transaction = takeover.begin();
            Commit last = transaction.base();
            if (last.number() == 0) {
                throw CamusException.failed(
                        "There is no ledger in " + job.directories().ledger() + ", so there is nothing to export.");
            }
            TroubleMessages.refuseIfHeld(
                    transaction.waiting(),
                    hold -> "The offsets can't be exported until every committed file is published. " + hold);
            LedgerChange change = new LedgerChange(
                    Commit.Kind.EXPORT,
                    last.clusterId(),
                    last.topics(),
                    new CommitDetails(List.of(), List.of(), List.of(), List.of()),
                    Optional.of(CamusExecutions.nextName(last, job.clock().instant())));
            return takeover.executions()
                    .export(ledger.commit(transaction, change).commit());
        }
    }
}
