/** What makes two records the same, and which of them survives. */
@NullMarked
package io.camus.sweep.dedup;

import org.jspecify.annotations.NullMarked;
