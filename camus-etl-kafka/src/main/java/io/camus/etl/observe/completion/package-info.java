/** Tells scripts when a period is complete. */
@NullMarked
package io.camus.etl.observe.completion;

import org.jspecify.annotations.NullMarked;
