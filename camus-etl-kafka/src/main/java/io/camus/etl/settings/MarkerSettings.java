package io.camus.etl.settings;

import io.camus.core.settings.Setting;
import io.camus.core.settings.SettingGroup;
import io.camus.core.settings.SettingType;
import java.time.Duration;
import org.apache.hadoop.conf.Configuration;

/** The files that say that a period is complete. */
public final class MarkerSettings {
    public static final Setting<Boolean> ENABLED = Setting.of(
                    "camus.marker.enabled",
                    SettingType.BOOLEAN,
                    "true",
                    "Whether the directory of a complete period gets a marker.")
            .perTopic();
    public static final Setting<String> NAME = Setting.of(
                    "camus.marker.name",
                    SettingType.TEXT.map("text", name -> {
                        if (!name.matches("_[\\w.-]{1,100}")) {
                            throw new IllegalArgumentException(
                                    "expected a name that starts with an underscore, such as _IMPORTED, so that no reader takes it for data");
                        }
                        return name;
                    }),
                    "_SUCCESS",
                    "The marker's name.")
            .perTopic();
    public static final Setting<Duration> GRACE = Setting.of(
                    "camus.marker.grace.minutes",
                    SettingType.integer(0, 525_600).map("integer", Duration::ofMinutes),
                    "10",
                    "How long after a period's end its records may still be on their way to Kafka.")
            .perTopic();

    public static final SettingGroup GROUP = SettingGroup.of("Complete hours", ENABLED, NAME, GRACE);

    private MarkerSettings() {}

    /** Whether a topic gets markers where its layout has a place for them, given the configuration as it sees it. */
    public static boolean areWritten(Configuration conf) {
        return ENABLED.from(conf) && JobSettings.MOVE_DATA.from(conf);
    }
}
