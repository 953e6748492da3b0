/** Decides what a run reads, and on which tasks. */
@NullMarked
package io.camus.etl.plan;

import org.jspecify.annotations.NullMarked;
