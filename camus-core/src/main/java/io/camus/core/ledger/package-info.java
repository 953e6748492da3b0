/** A series of numbered, immutable commits, of which the newest is the only truth. */
@NullMarked
package io.camus.core.ledger;

import org.jspecify.annotations.NullMarked;
