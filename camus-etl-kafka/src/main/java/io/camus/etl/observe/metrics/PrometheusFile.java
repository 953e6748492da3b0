package io.camus.etl.observe.metrics;

import io.camus.etl.observe.report.RunOutcome;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.List;
import java.util.Map;

/** Writes a run's metrics for the node exporter's textfile collector. */
public final class PrometheusFile {
    private PrometheusFile() {}

    /** A reader sees the old file or the new one, whole. */
    public static void replace(Path file, RunOutcome outcome, List<Metric> metrics) throws IOException {
        Files.createDirectories(file.getParent());
        // The collector reads only *.prom. Files.createTempFile would hide the file from the collector's user.
        Path draft = file.resolveSibling("." + file.getFileName() + "." + outcome.run() + ".tmp");
        try {
            Files.writeString(draft, PrometheusText.of(Map.of(outcome.job(), metrics)));
            Files.move(draft, file, StandardCopyOption.ATOMIC_MOVE);
        } finally {
            Files.deleteIfExists(draft);
        }
    }
}
