package io.camus.etl.observe.metrics;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.camus.core.settings.TopicSpelling;
import io.camus.etl.settings.MonitorSettings;
import io.micrometer.core.instrument.Gauge;
import io.micrometer.statsd.StatsdConfig;
import io.micrometer.statsd.StatsdMeterRegistry;
import java.io.IOException;
import java.net.DatagramPacket;
import java.net.DatagramSocket;
import java.net.InetAddress;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.apache.hadoop.conf.Configuration;

/** Sends gauges to StatsD: a run's metrics, and the reporter's counters. */
public final class StatsdSender {
    /** Plain StatsD, with no tags. Gauges are read once, when the registry is closed. */
    private static final Map<String, String> OPTIONS = Map.of("statsd.flavor", "etsy", "statsd.pollingFrequency", "1d");

    private StatsdSender() {}

    public static void send(Configuration conf, List<Metric> metrics) throws IOException {
        Map<String, Number> gauges = new LinkedHashMap<>();
        metrics.forEach(metric -> gauges.put(
                metric.topic()
                                .map(topic -> "topic." + TopicSpelling.cleaned(topic))
                                .orElse("run")
                        + metric.directory()
                                .map(name -> "." + TopicSpelling.cleaned(name))
                                .orElse("") + "." + metric.name(),
                metric.value()));
        send(conf, gauges);
    }

    /** Sends a datagram for each gauge, with {@code statsd.prefix} before its name. */
    public static void send(Configuration conf, Map<String, Number> gauges) throws IOException {
        InetAddress host = InetAddress.getByName(MonitorSettings.STATSD_HOST.from(conf));
        int port = MonitorSettings.STATSD_PORT.from(conf);
        // Micrometer's own transport connects in the background, and drops what a process that soon exits gives it.
        try (DatagramSocket socket = new DatagramSocket()) {
            for (String line : lines(MonitorSettings.STATSD_PREFIX.from(conf), gauges)) {
                byte[] bytes = line.getBytes(UTF_8);
                socket.send(new DatagramPacket(bytes, bytes.length, host, port));
            }
        }
    }

    private static List<String> lines(String prefix, Map<String, Number> gauges) {
        List<String> lines = Collections.synchronizedList(new ArrayList<>());
        StatsdConfig config = OPTIONS::get;
        StatsdMeterRegistry registry = StatsdMeterRegistry.builder(config)
                .nameMapper((id, convention) -> (prefix + "." + id.getName()).replaceAll("[:|@\\s]", "_"))
                .lineSink(lines::add)
                .build();
        try {
            gauges.forEach((name, value) -> Gauge.builder(name, () -> value).register(registry));
        } finally {
            registry.close();
        }
        return lines;
    }
}
