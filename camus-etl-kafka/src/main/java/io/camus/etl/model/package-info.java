/** The immutable values that the stages hand to each other, and that the ledger stores. */
@NullMarked
package io.camus.etl.model;

import org.jspecify.annotations.NullMarked;
