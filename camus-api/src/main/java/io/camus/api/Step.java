package io.camus.api;

import java.util.Properties;

/** A converter or a quality check. An instance serves one topic, on one thread, and is built with its no-argument constructor. */
public interface Step {
    /**
     * Called once, first. If it throws, the topic is held where it is.
     *
     * @param options the settings under the step's name, without that prefix
     */
    default void init(Properties options, String topic) {}
}
