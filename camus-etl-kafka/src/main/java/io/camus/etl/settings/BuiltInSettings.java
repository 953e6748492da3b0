package io.camus.etl.settings;

import io.camus.core.layout.LayoutSettings;
import io.camus.core.settings.Setting;
import io.camus.core.settings.SettingGroup;
import io.camus.core.settings.SettingType;

/** The settings that only one built-in partitioner, allocator or reporter reads. */
public final class BuiltInSettings {

    public static final Setting<Integer> GROUP_FACTOR = Setting.of(
            "camus.max.group.size.reduction.factor",
            SettingType.integer(1),
            "3",
            "`TopicGroupingAllocator` groups a topic's ranges that are smaller than the mean divided by this.");
    public static final SettingGroup PLACING = SettingGroup.of(
            "Other partitioners and allocators",
            LayoutSettings.DIRECTORY_PATTERN,
            LayoutSettings.DIRECTORY_LOCALE,
            GROUP_FACTOR);

    public static final Setting<String> REPORTER = Setting.of(
            "etl.reporter.class",
            SettingType.CLASS,
            "com.linkedin.camus.etl.kafka.reporter.TimeReporter",
            "The `BaseReporter`, which is called after a run has committed.");
    public static final SettingGroup REPORTERS = SettingGroup.of("Reporters", REPORTER);

    private BuiltInSettings() {}
}
