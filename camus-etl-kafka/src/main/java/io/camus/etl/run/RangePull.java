package io.camus.etl.run;

import io.camus.core.CamusException;
import io.camus.core.Causes;
import io.camus.core.cli.Table;
import io.camus.etl.job.JobEnvironment;
import io.camus.etl.kafka.KafkaCluster;
import io.camus.etl.model.ClusterSnapshot;
import io.camus.etl.model.ConverterPath;
import io.camus.etl.model.Hold;
import io.camus.etl.model.Plan;
import io.camus.etl.model.PulledRange;
import io.camus.etl.model.Range;
import io.camus.etl.model.RecordCounts;
import io.camus.etl.model.TimeSpan;
import io.camus.etl.run.plan.PluginPreflight;
import io.camus.etl.run.plan.TaskAllocator;
import io.camus.etl.run.plan.TopicKeyGuard;
import io.camus.etl.settings.KafkaSettings;
import io.camus.etl.task.read.PullJob;
import io.camus.etl.task.transform.BatchCheckResults;
import io.camus.etl.task.transform.PathMatchResults;
import java.io.IOException;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.apache.hadoop.fs.Path;

/** Has tasks read given ranges of one topic to their ends, for a command that can use them only whole. */
public record RangePull(JobEnvironment job, KafkaCluster cluster, ClusterSnapshot snapshot, String topic) {
    /**
     * What the tasks made.
     *
     * @param attention the failures of checks that are not mandatory
     */
    public record Result(List<PulledRange> pieces, Set<ConverterPath> matchedPaths, List<String> attention) {
        public RecordCounts counts() {
            return pieces.stream().map(piece -> piece.covered().counts()).reduce(RecordCounts.NONE, RecordCounts::plus);
        }
    }

    /** Refuses settings and plugins that a run would refuse for the topic. */
    public void check() {
        TopicKeyGuard.check(job, Set.of(topic));
        PluginPreflight.checkPlugins(job.conf(), Set.of(topic));
    }

    /** Stages the ranges' files. Ends the command unless all were read, and passed their mandatory checks. */
    public Result run(List<Range> ranges, Path staging, List<ConverterPath> matchedPaths, TimeSpan wanted)
            throws IOException {
        if (ranges.isEmpty()) {
            return new Result(List.of(), Set.of(), List.of());
        }
        // The limits are there to keep scheduled runs short.
        List.of(KafkaSettings.MAX_PULL_HOURS, KafkaSettings.MAX_PULL_MINUTES)
                .forEach(limit -> job.conf().set(limit.key(), "-1"));
        job.directories().tryRenames(job.storage(), staging, Set.of(topic));
        Plan plan = new Plan(snapshot.clusterId(), Collections.emptySortedMap(), List.of(), ranges, List.of());
        PullJob pull = new PullJob(job);
        List<PulledRange> pieces =
                pull.run(TaskAllocator.of(plan, snapshot, job.conf()), staging, matchedPaths, wanted).stream()
                        .sorted(Comparator.comparing(
                                        (PulledRange piece) -> piece.covered().partition())
                                .thenComparingLong(piece -> piece.covered().start()))
                        .toList();
        PathMatchResults paths = PathMatchResults.of(pull.pathMatches());
        Result result = new Result(pieces, paths.matched(), List.of());
        BatchCheckResults checks = BatchCheckResults.of(Map.of(topic, result.counts()), pieces, job.conf())
                .holding(paths.held());
        Stream.of(
                        pieces.stream()
                                .filter(piece -> !piece.trouble().isEmpty())
                                .map(piece -> Hold.of(piece.covered().partition(), piece.trouble())),
                        cluster.changedSince(snapshot, Set.of(topic)).stream(),
                        checks.held().stream())
                .flatMap(holds -> holds)
                .findFirst()
                .ifPresent(hold -> {
                    throw CamusException.failed("Topic %s%s could not be read: %s. Nothing was changed."
                            .formatted(
                                    topic,
                                    hold.partition() == Hold.WHOLE_TOPIC ? "" : ", partition " + hold.partition() + ",",
                                    Causes.asClause(hold.reason())));
                });
        long unread =
                ranges.stream().mapToLong(range -> range.end() - range.start()).sum()
                        - pieces.stream()
                                .mapToLong(piece ->
                                        piece.covered().end() - piece.covered().start())
                                .sum();
        if (unread != 0) {
            throw CamusException.failed("The tasks left %s of topic %s unread. Nothing was changed. Try again."
                    .formatted(Table.count(unread, "offset"), topic));
        }
        return new Result(pieces, paths.matched(), checks.attention());
    }
}
