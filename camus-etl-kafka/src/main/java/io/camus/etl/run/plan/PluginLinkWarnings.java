package io.camus.etl.run.plan;

import io.camus.core.layout.LayoutSettings;
import io.camus.core.linking.LinkCheck;
import io.camus.core.linking.PluginClassLoader;
import io.camus.core.settings.Setting;
import io.camus.core.settings.SettingProblems;
import io.camus.etl.settings.AuditSettings;
import io.camus.etl.settings.BuiltInSettings;
import io.camus.etl.settings.JobSettings;
import io.camus.etl.settings.PipelineSettings;
import io.camus.etl.settings.RegistrySettings;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.apache.hadoop.conf.Configuration;

/**
 * Names what the configured plugins use of Camus and Avro and can't be linked to. These are warnings and not refusals: the
 * JVM links a reference only when it is reached, and no reading of the code can tell that one will be.
 */
public final class PluginLinkWarnings {
    private static final List<String> PACKAGES =
            List.of("com.linkedin.camus", "io.confluent.camus", "io.camus", "org.apache.avro");

    private PluginLinkWarnings() {}

    /** One warning for each plugin of the job, or of one of the topics, that has such a reference. */
    public static List<String> of(Configuration conf, Collection<String> topics) {
        if (!(conf.getClassLoader() instanceof PluginClassLoader loader) || loader.getURLs().length == 0) {
            return List.of();
        }
        LinkCheck check = new LinkCheck(loader, PACKAGES);
        List<String> warnings = new ArrayList<>();
        keysByClass(conf, topics).forEach((plugin, key) -> {
            List<String> faults = check.faultsFrom(plugin);
            if (!faults.isEmpty()) {
                warnings.add(
                        ("%s=%s has references that can't be linked. It works as long as it does not reach them; if it"
                                        + " does, it fails and no record is lost. To be sure, rebuild it against this Camus.\n  %s")
                                .formatted(key, plugin, String.join("\n  ", faults)));
            }
        });
        return warnings;
    }

    private static Map<String, String> keysByClass(Configuration conf, Collection<String> topics) {
        Map<String, String> found = new LinkedHashMap<>();
        for (Configuration own : PluginPreflight.configurations(conf, topics).keySet()) {
            add(
                    found,
                    own,
                    List.of(
                            JobSettings.DECODER,
                            LayoutSettings.PARTITIONER,
                            JobSettings.WRITER,
                            RegistrySettings.CLASS));
            addSteps(found, own, PipelineSettings.CONVERTERS, PipelineSettings.CONVERTER_PREFIX);
            addSteps(found, own, PipelineSettings.CHECKS, PipelineSettings.CHECK_PREFIX);
        }
        add(found, conf, List.of(JobSettings.ALLOCATOR, BuiltInSettings.REPORTER));
        if (AuditSettings.POST.from(conf)) {
            add(found, conf, List.of(AuditSettings.EVENT, AuditSettings.ENCODER, AuditSettings.COUNTS_CLASS));
        }
        return found;
    }

    private static void add(Map<String, String> found, Configuration conf, List<Setting<?>> settings) {
        settings.forEach(setting -> found.putIfAbsent(conf.getTrimmed(setting.key(), ""), setting.key()));
    }

    private static void addSteps(
            Map<String, String> found, Configuration conf, Setting<List<String>> list, String prefix) {
        // A list that can't be read is refused by the preflight.
        for (String name : new SettingProblems().check(() -> list.from(conf)).orElse(List.of())) {
            String key = prefix + name + ".type";
            found.putIfAbsent(conf.getTrimmed(key, name), key);
        }
    }
}
