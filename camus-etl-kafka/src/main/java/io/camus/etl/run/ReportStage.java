package io.camus.etl.run;

import io.camus.core.cli.Table;
import io.camus.etl.job.JobEnvironment;
import io.camus.etl.model.ClusterSnapshot;
import io.camus.etl.model.Commit;
import io.camus.etl.model.CommitResult;
import io.camus.etl.model.DecoderRemarks;
import io.camus.etl.model.Hold;
import io.camus.etl.model.MarkerHold;
import io.camus.etl.observe.RunMonitor;
import io.camus.etl.observe.report.RejectionTolerance;
import io.camus.etl.observe.report.RunReport;
import io.camus.etl.observe.report.TroubleMessages;
import io.camus.etl.run.commit.Transaction;
import io.camus.etl.settings.DecodeSettings;
import io.camus.etl.settings.LoadCatalog;
import io.camus.etl.settings.ReportSettings;
import io.camus.etl.task.transform.RemarkTally;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.apache.hadoop.conf.Configuration;

/** Gathers all that a person should know of a run that has committed. */
record ReportStage(JobEnvironment job, RunMonitor monitor) {
    RunReport run(
            Transaction transaction,
            ClusterSnapshot snapshot,
            List<DecoderRemarks> remarks,
            DecideStage.Result judged,
            CommitResult committed) {
        Commit base = transaction.base();
        Map<String, MarkerHold> markerHolds = PostRunCheck.look(job, base, committed.commit(), snapshot, monitor);
        judged.plan().topics().forEach((name, topic) -> {
            if (topic.missing() && !topic.equals(base.topics().get(name))) {
                monitor.warn(
                        "Topic " + name
                                + " is gone from Kafka, or hidden from this user. Whatever it got since the last run is not loaded. Its offsets are kept.");
            }
        });
        judged.kept().rejections().stream()
                .limit(ReportSettings.REJECTIONS_SHOWN.from(job.conf()))
                .forEach(reason -> job.console().note("Quarantined " + reason));

        remarks.stream()
                .filter(topic -> topic.keptOwnSchema() > 0)
                .forEach(topic -> job.console()
                        .note("%s: kept the written schema of %s, since converting to the latest would lose something."
                                .formatted(topic.topic(), Table.count(topic.keptOwnSchema(), "record"))));

        List<Hold> holds = Stream.of(
                        judged.plan().holds(), judged.kept().troubles(), Hold.ofUnpublished(committed.publication()))
                .flatMap(List::stream)
                .toList();
        List<String> unaccounted = new ArrayList<>(TroubleMessages.unaccounted(committed.publication()));
        if (!transaction.recovered().unaccounted().isEmpty()) {
            unaccounted.add(
                    "Files of commit " + base.number() + " are unaccounted for. The ledger now has them as gaps.");
        }
        return RunReport.of(
                        job.run(),
                        base,
                        committed,
                        snapshot,
                        holds,
                        markerHolds,
                        RejectionTolerance.of(job.conf()),
                        judged.kept().rejections())
                .withAttention(unaccounted)
                .withAttention(judged.attention())
                .withWarnings(remarks.stream()
                        .flatMap(topic -> warningsOf(topic).stream())
                        .toList());
    }

    private List<String> warningsOf(DecoderRemarks topic) {
        List<String> warnings = new ArrayList<>();
        if (topic.records() > 0 && topic.lackingTimeField() == topic.records()) {
            Configuration conf = LoadCatalog.CATALOG.forTopic(job.conf(), topic.topic());
            List<String> fields = DecodeSettings.TIMESTAMP_FIELD.from(conf).orElse(List.of());
            String nearest = RemarkTally.nearest(fields.isEmpty() ? "" : fields.get(0), topic);
            warnings.add("Topic %s: no record of this run has a time in %s, so they were placed by another. Check %s%s."
                    .formatted(
                            topic.topic(),
                            String.join(" or ", fields),
                            DecodeSettings.TIMESTAMP_FIELD.key(),
                            nearest.isEmpty() ? "" : "; the nearest field is '" + nearest + "'"));
        }
        if (topic.unreadTimeField() > 0) {
            warnings.add(
                    "Topic %s: Kafka's timestamp placed %s whose 'timestamp' or 'header.time' can't be read as a time. If another field or a part of it is the time, name that in %s."
                            .formatted(
                                    topic.topic(),
                                    Table.count(topic.unreadTimeField(), "record"),
                                    DecodeSettings.TIMESTAMP_FIELD.key()));
        }
        if (topic.encrypted() > 0) {
            warnings.add(
                    "Topic %s: the registry's rules encrypt fields of %s. Camus has no key, so its files hold the ciphertext."
                            .formatted(topic.topic(), Table.count(topic.encrypted(), "record")));
        }
        return warnings;
    }
}
