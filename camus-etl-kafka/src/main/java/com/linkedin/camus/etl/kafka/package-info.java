/** The load job's entry class, which is in {@code src/main/java8}. */
@NullMarked
package com.linkedin.camus.etl.kafka;

import org.jspecify.annotations.NullMarked;
