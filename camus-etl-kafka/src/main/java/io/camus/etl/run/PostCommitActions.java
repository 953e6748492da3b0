package io.camus.etl.run;

import io.camus.core.CamusException;
import io.camus.etl.job.JobEnvironment;
import io.camus.etl.job.TopicFilter;
import io.camus.etl.kafka.ConsumerGroupMirror;
import io.camus.etl.model.Commit;
import io.camus.etl.model.CommitResult;
import io.camus.etl.observe.audit.AuditPoster;
import io.camus.etl.settings.AuditSettings;
import io.camus.etl.settings.KafkaSettings;
import java.util.Optional;
import java.util.function.Consumer;
import org.apache.hadoop.conf.Configuration;

/** What follows from the ledger, and may lag behind it: audit messages and a consumer group's offsets. */
public final class PostCommitActions {
    private PostCommitActions() {}

    /** Brings them up to date. A failure is a warning. */
    public static void catchUp(JobEnvironment job, CommitResult result, Consumer<String> warnings) {
        Configuration conf = job.conf();
        Commit commit = result.commit();
        Optional<String> group = AuditSettings.CONSUMER_GROUP.from(conf);
        if (group.isPresent()) {
            try {
                new ConsumerGroupMirror(group.get(), conf, job.cancelled())
                        .copy(commit, job.topics().fetchFilter(), warnings);
            } catch (CamusException e) {
                warnings.accept("The offsets were not copied to group " + group.get() + ". " + e.withoutState());
            }
        }
        if (AuditSettings.POST.from(conf)) {
            warnIfLeftOut(job, commit);
            // Each run publishes an unfinished newest commit again, and so would put its counts back in the outbox.
            long settled = result.publication().isComplete() ? commit.number() : commit.number() - 1;
            new AuditPoster(job.storage(), job.directories(), conf, warnings).postThrough(settled, job.cancelled());
        }
    }

    private static void warnIfLeftOut(JobEnvironment job, Commit commit) {
        String topic = AuditSettings.TOPIC.from(job.conf());
        TopicFilter filter = job.topics().configuredFilter();
        if (commit.topics().containsKey(topic)
                && !filter.test(topic)
                && new TopicFilter(filter.whitelist(), filter.blacklist(), Optional.empty()).test(topic)) {
            job.console()
                    .warning(
                            "Topic %s is no longer loaded, as this job posts its audit counts there. Name it exactly in %s to load it, or in %s to end this warning."
                                    .formatted(topic, KafkaSettings.WHITELIST.key(), KafkaSettings.BLACKLIST.key()));
        }
    }
}
