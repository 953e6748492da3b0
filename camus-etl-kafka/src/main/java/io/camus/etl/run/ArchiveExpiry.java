package io.camus.etl.run;

import io.camus.core.Causes;
import io.camus.core.destination.PartitionId;
import io.camus.etl.model.ClusterSnapshot;
import io.camus.etl.model.Commit;
import io.camus.etl.model.TopicState;
import io.camus.etl.run.commit.LoadLedger;
import java.io.IOException;
import java.util.function.Consumer;

/** Deletes the archived commits whose records Kafka no longer has, and so no reload could read again. */
final class ArchiveExpiry {
    /** Looking costs a few calls, so only one commit in so many does. */
    private static final int COMMITS_BETWEEN_LOOKS = 100;

    private ArchiveExpiry() {}

    static void afterCommit(
            LoadLedger ledger, Commit before, Commit after, ClusterSnapshot snapshot, Consumer<String> warnings) {
        try {
            if (before.number() / COMMITS_BETWEEN_LOOKS != after.number() / COMMITS_BETWEEN_LOOKS) {
                ledger.expireArchive(archived -> isGone(archived, after, snapshot));
            }
        } catch (IOException e) {
            warnings.accept("Old parts of the ledger's archive could not be deleted, which harms nothing: "
                    + Causes.describe(e));
        }
    }

    /** Whether all that was loaded up to a commit is gone. A topic that this run did not look at may still be there. */
    static boolean isGone(Commit archived, Commit newest, ClusterSnapshot snapshot) {
        return archived.topics().entrySet().stream().allMatch(topic -> {
            TopicState now = newest.topics().get(topic.getKey());
            return now == null
                    || now.missing()
                    || !now.id().equals(topic.getValue().id())
                    || topic.getValue().partitions().entrySet().stream()
                            .allMatch(position -> snapshot.log(new PartitionId(topic.getKey(), position.getKey()))
                                    .filter(log ->
                                            log.start() >= position.getValue().next())
                                    .isPresent());
        });
    }
}
