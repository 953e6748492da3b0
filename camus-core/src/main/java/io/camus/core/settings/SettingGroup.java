package io.camus.core.settings;

import java.util.List;

/** The settings of one area, as a section of the reference page. */
public record SettingGroup(String title, List<Setting<?>> settings) {
    public static SettingGroup of(String title, Setting<?>... settings) {
        return new SettingGroup(title, List.of(settings));
    }
}
