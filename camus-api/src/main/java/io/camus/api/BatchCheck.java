package io.camus.api;

import java.util.Optional;

/** A rule for all that one run read of a topic. It runs in the driver, before the commit. */
public interface BatchCheck extends Step {
    /**
     * What became of a topic's Kafka records in one run.
     *
     * @param skipped tombstones, and records that were too old
     */
    record Batch(long written, long quarantined, long filtered, long skipped) {}

    /** Why the batch fails; empty if it passes. */
    Optional<String> check(Batch batch);
}
