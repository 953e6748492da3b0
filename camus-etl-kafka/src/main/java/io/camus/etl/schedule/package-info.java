/** Repeats the load, and runs several jobs in one process. */
@NullMarked
package io.camus.etl.schedule;

import org.jspecify.annotations.NullMarked;
