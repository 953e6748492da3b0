package io.camus.etl.run.plan;

import com.linkedin.camus.workallocater.WorkAllocator;
import io.camus.core.layout.LayoutSettings;
import io.camus.core.mapreduce.Plugins;
import io.camus.core.settings.SettingProblems;
import io.camus.etl.observe.audit.AuditPlugins;
import io.camus.etl.settings.AuditSettings;
import io.camus.etl.settings.DecodeSettings;
import io.camus.etl.settings.JobSettings;
import io.camus.etl.settings.KafkaSettings;
import io.camus.etl.settings.LoadCatalog;
import io.camus.etl.settings.PipelineSettings;
import io.camus.etl.settings.RegistrySettings;
import io.camus.etl.settings.TopicSettings;
import io.camus.etl.task.write.PluginClasses;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.hadoop.conf.Configuration;

/** Checks a configuration as far as that can be done without Kafka, and without touching anything. */
public final class PluginPreflight {
    private PluginPreflight() {}

    /** Refuses a job whose topics came from a service that is not asked: it would load every topic. */
    public static void checkTopics(Configuration conf, SettingProblems problems) {
        boolean hasList = !conf.getTrimmed(TopicSettings.LIST_URL.key(), "").isEmpty();
        if (conf.getPropsWithPrefix("eventstreamconfig.").values().stream().anyMatch(value -> !value.isBlank())
                && conf.getTrimmed(KafkaSettings.WHITELIST.key(), "").isEmpty()
                && !hasList) {
            problems.add(
                    "eventstreamconfig.* has no effect, so every topic would be loaded. Give the service's URL in %s, or list the topics in %s."
                            .formatted(TopicSettings.LIST_URL.key(), KafkaSettings.WHITELIST.key()));
        }
        if (!hasList && !conf.getTrimmed(TopicSettings.LIST_PATH.key(), "").isEmpty()) {
            problems.add("%s is set, but %s is not, so no list would narrow the topics. Set both, or neither."
                    .formatted(TopicSettings.LIST_PATH.key(), TopicSettings.LIST_URL.key()));
        }
    }

    /** Checks the plugins that are sure to be used. Files in real use name absent classes under keys that nothing reads. */
    public static void checkPlugins(Configuration conf, SettingProblems problems) {
        problems.check(() ->
                Plugins.load(JobSettings.ALLOCATOR.key(), JobSettings.ALLOCATOR.from(conf), WorkAllocator.class, conf));
        if (Stream.of(
                        JobSettings.DECODER,
                        JobSettings.WRITER,
                        LayoutSettings.PARTITIONER,
                        RegistrySettings.CLASS,
                        PipelineSettings.CONVERTERS,
                        LayoutSettings.TEMPLATE,
                        DecodeSettings.SCHEMA_FILE)
                .noneMatch(setting -> LoadCatalog.CATALOG.isOverridden(conf, setting))) {
            PluginClasses.find(conf, problems);
        }
        if (problems.check(() -> AuditSettings.POST.from(conf)).orElse(false)) {
            AuditPlugins.check(conf, problems);
        }
    }

    /** Checks the plugins of the topics that Kafka turned out to have. */
    public static void checkPlugins(Configuration conf, Collection<String> topics) {
        SettingProblems problems = new SettingProblems();

        configurations(conf, topics).forEach((own, sharing) -> {
            SettingProblems found = new SettingProblems();
            PluginClasses.find(own, found);
            found.all().forEach(problem -> problems.add("Topic " + sharing.get(0) + ": " + problem));
        });
        problems.refuseIfAny();
    }

    /** The topics, grouped by the configuration that they see. */
    public static Map<Configuration, List<String>> configurations(Configuration conf, Collection<String> topics) {
        return topics.stream()
                .collect(Collectors.groupingBy(
                        topic -> LoadCatalog.CATALOG.forTopic(conf, topic), LinkedHashMap::new, Collectors.toList()));
    }
}
