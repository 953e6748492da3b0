package io.camus.etl.settings;

import io.camus.core.settings.Setting;
import io.camus.core.settings.SettingGroup;
import io.camus.core.settings.Type;
import java.time.Duration;

/** How a run counts and judges what it loaded. */
public final class ReportSettings {
    public static final Setting<Double> MAX_UNKNOWN_SCHEMA = Setting.of(
            "etl.max.percent.skipped.schemanotfound",
            Type.percent(),
            "0.1",
            "A run exits 3 if it quarantines more than this share of a topic's records for an unknown schema id.");
    public static final Setting<Double> MAX_OTHER =
            Setting.of("etl.max.percent.skipped.other", Type.percent(), "0.1", "The same, for all other reasons.");
    public static final Setting<Boolean> IGNORE_QUARANTINE = Setting.of(
            "etl.ignore.schema.errors",
            Type.BOOLEAN,
            "false",
            "True allows any share. Bad records are quarantined either way.");
    public static final Setting<Integer> REJECTIONS_SHOWN = Setting.of(
            "max.decoder.exceptions.to.print",
            Type.integer(0),
            "10",
            "For how many quarantined records a run prints the reason.");
    public static final Setting<Duration> AUDIT_BUCKET = Setting.of(
            "kafka.monitor.time.granularity",
            Type.integer(1).map("integer", Duration::ofMinutes),
            "10",
            "The minutes in a bucket of the audit counts.");

    public static final SettingGroup GROUP = SettingGroup.of(
            "Bad records and audit", MAX_UNKNOWN_SCHEMA, MAX_OTHER, IGNORE_QUARANTINE, REJECTIONS_SHOWN, AUDIT_BUCKET);

    private ReportSettings() {}
}
