package io.camus.etl.settings;

import io.camus.core.layout.LayoutSettings;
import io.camus.core.layout.PathTemplate;
import io.camus.core.settings.TopicSpelling;
import java.util.Optional;
import org.apache.hadoop.conf.Configuration;

/**
 * Where a topic's files go, as far as the settings tell.
 *
 * @param directory holds them all, relative to the topic's root; empty for the root itself
 * @param description is equal for two jobs that would put the topic's records in the same places
 */
public record TopicPlacement(String directory, boolean isByPlugin, String description) {

    /** The placement of a topic of a cluster, given the configuration as the topic sees it. */
    public static TopicPlacement of(String topic, String clusterId, Configuration conf) {
        String partitioner = LayoutSettings.partitioner(conf);
        boolean isByPlugin = !BuiltInPlugins.ALL_PARTITIONERS.contains(partitioner);
        Optional<PathTemplate> template = LayoutSettings.TEMPLATE.from(conf);
        return new TopicPlacement(
                isByPlugin ? "" : template.map(given -> given.rootOf(topic)).orElse(TopicSpelling.cleaned(topic)),
                isByPlugin,
                String.join(
                        " ",
                        clusterId,
                        partitioner,
                        template.isPresent()
                                ? conf.getTrimmed(LayoutSettings.TEMPLATE.key())
                                : LayoutSettings.SUB_DIR.from(conf)));
    }
}
