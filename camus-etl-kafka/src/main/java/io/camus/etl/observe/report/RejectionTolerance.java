package io.camus.etl.observe.report;

import io.camus.core.cli.Table;
import io.camus.etl.model.RecordCounts;
import io.camus.etl.settings.DecodeSettings;
import io.camus.etl.settings.JobSettings;
import io.camus.etl.settings.ReportSettings;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Pattern;
import org.apache.hadoop.conf.Configuration;

/**
 * What a run may meet without calling for a person.
 *
 * @param unknownSchema the share of a topic's records, in percent, that it may quarantine for their schema id
 * @param other the same, for all other reasons
 */
public record RejectionTolerance(double unknownSchema, double other, boolean allowsGaps) {
    /** A decoder refuses an unreadable time as it does any other fault, so only the words tell. */
    private static final Pattern ABOUT_TIME = Pattern.compile("the time in field|its time\\b|a time of its own");

    public static RejectionTolerance of(Configuration conf) {
        boolean allowsGaps = !ReportSettings.FAIL_ON_GAP.from(conf);
        if (ReportSettings.FAIL_ON_ERRORS.from(conf)) {
            return new RejectionTolerance(0, 0, allowsGaps);
        } else if (ReportSettings.IGNORE_QUARANTINE.from(conf)) {
            return new RejectionTolerance(100, 100, allowsGaps);
        }
        return new RejectionTolerance(
                ReportSettings.MAX_UNKNOWN_SCHEMA.from(conf), ReportSettings.MAX_OTHER.from(conf), allowsGaps);
    }

    public boolean isExceeded(RecordCounts counts) {
        return loadsNothing(counts)
                || hasTooManyUnknown(counts)
                || 100.0 * (counts.quarantined() - counts.unknownSchema()) > other * tried(counts);
    }

    /** No share is so generous that it lets a topic pass of which nothing is loaded. Under a limit, filtered records count as sound. */
    private boolean loadsNothing(RecordCounts counts) {
        boolean allowsAnyShare = other == 100;
        return counts.quarantined() > 0
                && counts.written() == 0
                && (allowsAnyShare || counts.quarantined() == tried(counts));
    }

    private boolean hasTooManyUnknown(RecordCounts counts) {
        return 100.0 * counts.unknownSchema() > unknownSchema * tried(counts);
    }

    private static long tried(RecordCounts counts) {
        return counts.read() - counts.tombstones();
    }

    /** What to tell a person, if the share is exceeded. */
    public Optional<String> judge(String topic, RecordCounts counts) {
        return judge(topic, counts, List.of());
    }

    /** The same, given some of the run's reasons to quarantine, each after its partition and offset. */
    Optional<String> judge(String topic, RecordCounts counts, List<String> rejections) {
        if (!isExceeded(counts)) {
            return Optional.empty();
        }
        long tried = tried(counts);
        boolean tooManyUnknown = hasTooManyUnknown(counts);
        if (counts.quarantined() == tried) {
            return Optional.of(
                    "Topic %s: none of its %s could be loaded, and all went to the quarantine. %s Mend that, and load them with: replay run"
                            .formatted(topic, Table.count(counts.quarantined(), "record"), suspect(topic, rejections)));
        }
        if (loadsNothing(counts)) {
            return Optional.of(
                    "Topic %s: nothing of it was loaded, and %s went to the quarantine. That holds back its markers until you load or accept them with the replay command."
                            .formatted(topic, Table.count(counts.quarantined(), "record")));
        }
        return Optional.of(String.format(
                Locale.ROOT,
                "Topic %s: %,d of %s went to the quarantine, more than the allowed %s%% (%s). They are kept whole, and hold back the topic's markers until you load or accept them with the replay command.",
                topic,
                counts.quarantined(),
                Table.count(tried, "record"),
                tooManyUnknown ? unknownSchema : other,
                (tooManyUnknown ? ReportSettings.MAX_UNKNOWN_SCHEMA : ReportSettings.MAX_OTHER).key()));
    }

    private static String suspect(String topic, List<String> rejections) {

        List<String> own = rejections.stream()
                .filter(rejection -> rejection.startsWith("topic " + topic + ","))
                .toList();
        return !own.isEmpty() && own.stream().allMatch(ABOUT_TIME.asPredicate())
                ? "Do %s and %s fit its times?"
                        .formatted(DecodeSettings.TIMESTAMP_FIELD.key(), DecodeSettings.TIMESTAMP_FORMAT.key())
                : "Is %s the right decoder for it?".formatted(JobSettings.DECODER.key());
    }
}
