package io.camus.etl.observe.metrics;

import io.micrometer.core.instrument.Gauge;
import io.micrometer.core.instrument.Tags;
import io.micrometer.prometheusmetrics.PrometheusConfig;
import io.micrometer.prometheusmetrics.PrometheusMeterRegistry;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Puts metrics into Prometheus's text format. */
public final class PrometheusText {
    public static final String CONTENT_TYPE = "text/plain; version=0.0.4; charset=utf-8";

    private PrometheusText() {}

    /** The metrics of some jobs, by their names. Each family is described once. */
    public static String of(Map<String, List<Metric>> byJob) {
        PrometheusMeterRegistry registry = new PrometheusMeterRegistry(PrometheusConfig.DEFAULT);
        try {
            byJob.forEach((job, metrics) -> metrics.forEach(metric -> register(job, metric, registry)));
            return registry.scrape();
        } finally {
            registry.close();
        }
    }

    private static void register(String job, Metric metric, PrometheusMeterRegistry registry) {
        Gauge.builder((metric.topic().isPresent() ? "camus_topic_" : "camus_run_") + metric.name(), metric::value)
                .description(metric.help())
                // Prometheus keeps the label "job" for itself.
                .tag("camus_job", job)
                .tags(label("topic", metric.topic()))
                .tags(label("directory", metric.directory()))
                .register(registry);
    }

    private static Tags label(String name, Optional<String> value) {
        return value.map(text -> Tags.of(name, text)).orElse(Tags.empty());
    }
}
