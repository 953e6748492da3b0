package io.camus.etl.run;

import io.camus.etl.job.JobEnvironment;
import io.camus.etl.kafka.KafkaCluster;
import io.camus.etl.model.DecoderRemarks;
import io.camus.etl.model.Hold;
import io.camus.etl.model.PathMatch;
import io.camus.etl.model.PulledRange;
import io.camus.etl.model.TimeSpan;
import io.camus.etl.run.commit.Transaction;
import io.camus.etl.settings.KafkaSettings;
import io.camus.etl.task.read.PullJob;
import java.io.IOException;
import java.util.List;
import java.util.Optional;
import org.apache.hadoop.mapreduce.Job;

/** Has the tasks read their ranges and stage their files. */
record PullStage(JobEnvironment job, KafkaCluster cluster) {
    /**
     * What the tasks did.
     *
     * @param matches what they saw of the converters' paths
     * @param changed the topics that were re-created while they read
     * @param job empty if there was nothing to read
     */
    record Result(
            List<PulledRange> ranges,
            List<PathMatch> matches,
            List<DecoderRemarks> remarks,
            List<Hold> changed,
            Optional<Job> job) {}

    Result run(Transaction transaction, PlanStage.Result planned) throws IOException {
        if (!planned.tasks().isEmpty()) {
            job.directories()
                    .tryRenames(
                            job.storage(),
                            transaction.stagingDirectory(),
                            planned.setup().plan().movedTopics());
        }
        PullJob pull = new PullJob(job);
        List<PulledRange> ranges = planned.tasks().isEmpty()
                ? List.of()
                : pull.run(
                        planned.tasks(),
                        transaction.stagingDirectory(),
                        transaction.base().matchedPaths(),
                        TimeSpan.from(
                                KafkaSettings.oldestTime(job.conf(), job.clock().millis())));
        // The consumer knows topics by name only: had one been re-created, it would have read the new one.
        List<Hold> changed = cluster.changedSince(
                planned.setup().snapshot(), planned.setup().plan().movedTopics());
        return new Result(ranges, pull.pathMatches(), pull.remarks(), changed, pull.job());
    }
}
