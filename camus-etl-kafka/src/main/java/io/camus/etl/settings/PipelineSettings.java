package io.camus.etl.settings;

import io.camus.core.CamusException;
import io.camus.core.settings.Setting;
import io.camus.core.settings.SettingGroup;
import io.camus.core.settings.Type;
import java.util.Collection;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.apache.hadoop.conf.Configuration;

/** What happens to a record between decoder and writer. */
public final class PipelineSettings {
    public static final String CONVERTER_PREFIX = "camus.converter.";
    public static final String CHECK_PREFIX = "camus.check.";
    private static final Type<List<String>> NAMES = Type.LIST.map("list", PipelineSettings::names);

    public static final Setting<List<String>> CONVERTERS = Setting.of(
                    "camus.converters",
                    NAMES,
                    "",
                    "The names of the [converters](pipelines.md#converters), in their order; `none` for a topic that has none. Each is set up under `camus.converter.<name>.`")
            .perTopic();
    public static final Setting<List<String>> CHECKS = Setting.of(
                    "camus.checks",
                    NAMES,
                    "",
                    "The names of the [quality checks](pipelines.md#quality-checks); `none` for a topic that has none. Each is set up under `camus.check.<name>.`")
            .perTopic();
    public static final Setting<Optional<PathTemplate>> TEMPLATE = Setting.optional(
                    "camus.path.template",
                    Type.TEXT.map("template", PathTemplate::parse),
                    "The [directory of a record](pipelines.md#path-templates), such as `{topic}/dt={time:yyyy-MM-dd}`. It makes `TemplatePartitioner` the default.")
            .perTopic();
    public static final SettingGroup GROUP = SettingGroup.of("Pipelines", CONVERTERS, CHECKS, TEMPLATE);

    private PipelineSettings() {}

    public static PathTemplate template(Configuration conf) {
        return TEMPLATE.from(conf)
                .orElseThrow(() -> CamusException.usage(
                        "TemplatePartitioner needs " + TEMPLATE.key() + ", such as {topic}/dt={time:yyyy-MM-dd}."));
    }

    /** Whether a key is an option of a converter or a check. */
    public static boolean isOption(String key) {
        return key.startsWith(CONVERTER_PREFIX) || key.startsWith(CHECK_PREFIX);
    }

    /** Whether a topic has converters or checks, given the configuration as it sees it. */
    public static boolean hasSteps(Configuration conf) {
        return !CONVERTERS.from(conf).isEmpty() || !CHECKS.from(conf).isEmpty();
    }

    /** A warning for each step that has options, but that no list names. */
    public static List<String> unlisted(Configuration conf, Collection<String> keys) {
        return keys.stream()
                .filter(PipelineSettings::isOption)
                .flatMap(key -> {
                    String list = (key.startsWith(CONVERTER_PREFIX) ? CONVERTERS : CHECKS).key();
                    String name = key.split("\\.", -1)[2];
                    return conf.getPropsWithPrefix(list).values().stream()
                                    .anyMatch(names ->
                                            Type.LIST.parser().apply(names).contains(name))
                            ? Stream.empty()
                            : Stream.of("The step " + name + " has no effect, since " + list + " does not name it.");
                })
                .distinct()
                .toList();
    }

    private static List<String> names(List<String> names) {
        if (!names.stream().allMatch(name -> name.matches("[\\w-]+"))) {
            throw new IllegalArgumentException(
                    "expected names of letters, digits and dashes, with commas between them; a class goes into the name's type key");
        }
        return names.equals(List.of("none")) ? List.of() : names;
    }
}
