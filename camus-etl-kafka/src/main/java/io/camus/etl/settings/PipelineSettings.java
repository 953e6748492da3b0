package io.camus.etl.settings;

import io.camus.core.layout.LayoutSettings;
import io.camus.core.settings.Setting;
import io.camus.core.settings.SettingGroup;
import io.camus.core.settings.SettingProblems;
import io.camus.core.settings.SettingType;
import java.util.Collection;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.apache.hadoop.conf.Configuration;

/** What happens to a record between decoder and writer. */
public final class PipelineSettings {
    public static final String CONVERTER_PREFIX = "camus.converter.";
    public static final String CHECK_PREFIX = "camus.check.";
    private static final SettingType<List<String>> NAMES = SettingType.LIST.map("list", PipelineSettings::names);

    public static final Setting<List<String>> CONVERTERS = Setting.of(
                    "camus.converters",
                    NAMES,
                    "",
                    "The names of the [converters](../operate/converters.md), in their order; `none` for a topic that has none. Each is set up under `camus.converter.<name>.`")
            .perTopic()
            .protective();
    public static final Setting<List<String>> CHECKS = Setting.of(
                    "camus.checks",
                    NAMES,
                    "",
                    "The names of the [quality checks](../operate/quality-checks.md); `none` for a topic that has none. Each is set up under `camus.check.<name>.`")
            .perTopic()
            .protective();

    public static final SettingGroup GROUP = SettingGroup.of("Pipelines", CONVERTERS, CHECKS, LayoutSettings.TEMPLATE);

    /** Any other converter, a new built-in too, is taken to hide fields. */
    private static final Set<String> HIDING_NOTHING = Set.of("filter", "add-coordinates", "add-headers", "header-line");

    private PipelineSettings() {}

    /** Whether a key is an option of a converter or a check. */
    public static boolean isOption(String key) {
        return key.startsWith(CONVERTER_PREFIX) || key.startsWith(CHECK_PREFIX);
    }

    /** Whether a topic has converters or checks, given the configuration as it sees it. */
    public static boolean hasSteps(Configuration conf) {
        return !CONVERTERS.from(conf).isEmpty() || !CHECKS.from(conf).isEmpty();
    }

    /** Whether a topic's converters may keep some fields out of its files, as a plugin's may, given the configuration as it sees it. */
    public static boolean hidesFields(Configuration conf) {
        return !converterTypes(conf).allMatch(HIDING_NOTHING::contains);
    }

    public static boolean hasPluginConverter(Configuration conf) {
        return converterTypes(conf).anyMatch(type -> type.contains("."));
    }

    private static Stream<String> converterTypes(Configuration conf) {
        return CONVERTERS.from(conf).stream()
                .map(name -> Setting.optional(CONVERTER_PREFIX + name + ".type", SettingType.CLASS, "")
                        .from(conf)
                        .orElse(name));
    }

    /** Whether a key that has the form of an option is really a topic's list, with no s in its first part. */
    private static boolean isListInDisguise(String key, Configuration conf) {
        String prefix = key.startsWith(CHECK_PREFIX) ? CHECK_PREFIX : CONVERTER_PREFIX;
        List<String> names = SettingType.LIST.parser().apply(conf.get(key, ""));
        String step = key.substring(prefix.length()).split("\\.", -1)[0];
        return !key.endsWith(".type")
                && !isListed(step, prefix.equals(CHECK_PREFIX) ? CHECKS : CONVERTERS, conf)
                && !names.isEmpty()
                && names.stream()
                        .noneMatch(name ->
                                conf.getPropsWithPrefix(prefix + name + ".").isEmpty());
    }

    private static boolean isListed(String step, Setting<?> list, Configuration conf) {
        return conf.getPropsWithPrefix(list.key()).values().stream()
                .anyMatch(names -> SettingType.LIST.parser().apply(names).contains(step));
    }

    /** Points out each step that has options, but that no list names. With no list at all, its key is probably misspelt. */
    public static void checkListed(
            Configuration conf, Collection<String> keys, SettingProblems problems, Consumer<String> warnings) {
        keys.stream()
                .filter(key -> isOption(key) && isListInDisguise(key, conf))
                .forEach(key ->
                        problems.add("%s would be an option of a step, but its value names steps. Did you mean %s?"
                                .formatted(key, key.replaceFirst("^camus\\.\\w+", "$0s"))));
        keys.stream()
                .filter(PipelineSettings::isOption)
                .map(key -> List.of(key.split("\\.", -1)).subList(1, 3))
                .distinct()
                .forEach(step -> {
                    Setting<?> list = step.get(0).equals("check") ? CHECKS : CONVERTERS;
                    if (conf.getPropsWithPrefix(list.key()).isEmpty()) {
                        problems.add("The step %s has options, but %s is not set. Name it there, or set %2$s=none."
                                .formatted(step.get(1), list.key()));
                    } else if (!isListed(step.get(1), list, conf)) {
                        warnings.accept("The step %s has no effect, since %s does not name it."
                                .formatted(step.get(1), list.key()));
                    }
                });
    }

    private static List<String> names(List<String> names) {
        if (!names.stream().allMatch(name -> name.matches("[\\w-]+"))) {
            throw new IllegalArgumentException(
                    "expected names of letters, digits and dashes, with commas between them; a class goes into the name's type key");
        }
        return names.equals(List.of("none")) ? List.of() : names;
    }
}
