/** Reporters, which pass on a run's timings and counters. */
@NullMarked
package com.linkedin.camus.etl.kafka.reporter;

import org.jspecify.annotations.NullMarked;
