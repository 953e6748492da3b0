package io.camus.etl.admin.reload;

import io.camus.core.CamusException;
import io.camus.etl.model.TimeSpan;
import java.time.Instant;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import org.apache.hadoop.fs.Path;

/** What a reload is asked to replace. The scope adds what those need. */
public interface ReloadChoice {
    /** Chooses among a topic's units, or ends the command if the choice can't be met. */
    List<ReloadUnit> units(TopicHistory history);

    /** Swept directories to make again, even if none of their sources is replaced. */
    default Set<Path> sweptDirectories() {
        return Set.of();
    }

    /** Is told of a part that can't be reloaded. The rest goes on, unless this ends the command. */
    default void leaveOut(CamusException refusal) {
        throw refusal;
    }

    /** The units that have a record of a period. */
    static ReloadChoice of(TimeSpan period, Consumer<String> warnings) {
        return history -> {
            history.unknownUntil().stream()
                    .filter(until -> period.first() < until)
                    .findFirst()
                    .ifPresent(until -> {
                        throw CamusException.failed(
                                "Records up to %s may lie in files that the ledger does not know, so a reload can't replace them. Its history begins there because Kafka has deleted what came before, or because the job was taken over, upgraded or had its ledger rebuilt. Nothing was changed. Begin the period at that time or later, or use the backfill command for a corrected copy."
                                        .formatted(Instant.ofEpochMilli(until)));
                    });
            if (history.beganAtAnOffset()) {
                warnings.accept(
                        "This ledger began to load the topic at offsets that an operator set. Any files from before that stay as they are.");
            }
            return history.within(period);
        };
    }
}
