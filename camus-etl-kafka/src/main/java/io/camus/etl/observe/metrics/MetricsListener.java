package io.camus.etl.observe.metrics;

import java.util.List;

/** Takes the metrics of each run that ends in this process. */
public interface MetricsListener {
    void accept(String job, List<Metric> metrics);
}
