package io.camus.etl.report;

import io.camus.core.cli.Table;
import io.camus.etl.model.Counts;
import io.camus.etl.settings.JobSettings;
import io.camus.etl.settings.ReportSettings;
import java.util.Locale;
import java.util.Optional;
import org.apache.hadoop.conf.Configuration;

/** The shares of a topic's records, in percent, that a run may quarantine without calling for a person. */
public record Tolerance(double unknownSchema, double other) {
    public static Tolerance of(Configuration conf) {
        return ReportSettings.IGNORE_QUARANTINE.from(conf)
                ? new Tolerance(100, 100)
                : new Tolerance(ReportSettings.MAX_UNKNOWN_SCHEMA.from(conf), ReportSettings.MAX_OTHER.from(conf));
    }

    Optional<String> judge(String topic, Counts counts) {
        long tried = counts.read() - counts.tombstones();
        boolean tooManyUnknown = 100.0 * counts.unknownSchema() > unknownSchema * tried;
        if (!tooManyUnknown && 100.0 * (counts.quarantined() - counts.unknownSchema()) <= other * tried) {
            return Optional.empty();
        }
        if (counts.quarantined() == tried) {
            return Optional.of(
                    "Topic %s: none of its %s could be loaded, and all went to the quarantine. Is %s the right decoder for it? Mend that, and load them with: replay run"
                            .formatted(topic, Table.count(tried, "record"), JobSettings.DECODER.key()));
        }
        return Optional.of(String.format(
                Locale.ROOT,
                "Topic %s: %,d of %s went to the quarantine, more than %s allows. They are kept whole: see them with the replay command.",
                topic,
                counts.quarantined(),
                Table.count(tried, "record"),
                (tooManyUnknown ? ReportSettings.MAX_UNKNOWN_SCHEMA : ReportSettings.MAX_OTHER).key()));
    }
}
