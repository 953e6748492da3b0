package io.camus.etl.settings;

import io.camus.core.mapreduce.PluginJars;
import io.camus.core.settings.Catalog;
import java.util.List;

/** All settings of the load job. */
public final class LoadCatalog {

    public static final Catalog CATALOG = new Catalog(
            List.of(
                    KafkaSettings.GROUP,
                    OutputSettings.GROUP,
                    MarkerSettings.GROUP,
                    AuditSettings.GROUP,
                    JobSettings.STATE,
                    JobSettings.PLUGINS,
                    PluginJars.GROUP,
                    DecodeSettings.GROUP,
                    RegistrySettings.GROUP,
                    BuiltInSettings.PLACING,
                    BuiltInSettings.REPORTERS,
                    ReportSettings.GROUP,
                    MonitorSettings.GROUP,
                    JobSettings.TASKS),
            RetiredKeys.all());

    private LoadCatalog() {}
}
