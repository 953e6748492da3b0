package io.camus.etl.observe.status;

import com.fasterxml.jackson.annotation.JsonInclude;
import io.camus.etl.model.Commit;
import io.camus.etl.model.DeferredPartition;
import io.camus.etl.model.PositionJump;
import io.camus.etl.observe.upkeep.TopicUpkeep;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * How a job stands, and what {@code status --json} prints. Times are epoch milliseconds; what is unknown is null.
 *
 * @param problems what kept Kafka or the ledger from being read
 * @param runs the retained commits, oldest first
 * @param waiting the partitions that a run would leave to wait for more data
 */
public record Status(
        long time,
        String destination,
        long commit,
        List<String> problems,
        List<Topic> topics,
        List<Run> runs,
        List<DeferredPartition> waiting) {

    public Status withWaiting(List<DeferredPartition> waits) {
        return new Status(time, destination, commit, problems, topics, runs, waits);
    }

    /**
     * A topic.
     *
     * @param quarantined the records that are neither replayed nor accepted
     * @param concerns what a person should look at
     * @param runs the last commits that loaded from it, oldest first
     * @param upkeep null, and left out of the JSON, unless it was swept or cleaned or is being reloaded
     */
    public record Topic(
            String topic,
            Lag lag,
            @Nullable Long completeThrough,
            Expiry retention,
            long quarantined,
            List<PositionJump> gaps,
            long late,
            List<String> concerns,
            List<Run> runs,
            Hours hours,

            @JsonInclude(JsonInclude.Include.NON_NULL) @Nullable
            TopicUpkeep upkeep) {}

    /**
     * How far behind a topic is.
     *
     * @param millis the age of the oldest record that waits
     * @param live whether Kafka said so just now, and not the ledger at {@code asOf}
     */
    public record Lag(
            @Nullable Long records,
            @Nullable Long millis,
            boolean live,
            @Nullable Long asOf) {}

    /** What retention may do to the records that wait, from the best to the worst. */
    public enum Risk {
        SAFE,
        UNKNOWN,
        DANGER,
        LOSING
    }

    /**
     * The danger from retention.
     *
     * @param millisLeft the time until Kafka may delete a record that waits
     * @param expired the offsets that it has deleted, and that no run has yet recorded as a gap
     */
    public record Expiry(Risk risk, @Nullable Long millisLeft, long expired) {}

    /** What one commit did, and the lag that it left. */
    public record Run(
            long commit,
            long time,
            Commit.Kind kind,
            long written,
            long quarantined,
            long skipped,
            long bytes,
            @Nullable Long lag) {}

    /** The records of the retained commits by event time: in each recent hour, and before and after them. */
    public record Hours(long earlier, List<Hour> recent, long later) {}

    /**
     * One hour of one topic.
     *
     * @param partial whether commits that are pruned may have loaded more
     */
    public record Hour(long start, long records, boolean complete, boolean partial) {}
}
