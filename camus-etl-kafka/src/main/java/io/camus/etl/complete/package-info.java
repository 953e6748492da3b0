/** Decides which periods are complete, and so which directories get a marker. */
@NullMarked
package io.camus.etl.complete;

import org.jspecify.annotations.NullMarked;
