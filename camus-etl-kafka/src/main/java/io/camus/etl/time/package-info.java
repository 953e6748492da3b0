/** Finds and reads event times, and sorts them into buckets. */
@NullMarked
package io.camus.etl.time;

import org.jspecify.annotations.NullMarked;
