/** Replaces a swept directory, as a numbered commit in the topic's own ledger. */
@NullMarked
package io.camus.sweep.swap;

import org.jspecify.annotations.NullMarked;
