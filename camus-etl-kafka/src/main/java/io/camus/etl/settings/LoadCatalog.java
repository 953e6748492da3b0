package io.camus.etl.settings;

import io.camus.core.mapreduce.PluginJars;
import io.camus.core.settings.Catalog;
import java.util.List;
import java.util.Map;

/** All settings of the load job. */
public final class LoadCatalog {
    private static final String NEVER_WAITS =
            "A run fetches only records that it knows are there, and never waits for more.";

    public static final Catalog CATALOG = new Catalog(
            List.of(
                    KafkaSettings.GROUP,
                    OutputSettings.GROUP,
                    JobSettings.STATE,
                    JobSettings.PLUGINS,
                    PluginJars.GROUP,
                    DecodeSettings.GROUP,
                    ReportSettings.GROUP,
                    JobSettings.TASKS),
            Map.of("kafka.fetch.request.max.wait", NEVER_WAITS, "kafka.fetch.request.min.bytes", NEVER_WAITS));

    private LoadCatalog() {}
}
