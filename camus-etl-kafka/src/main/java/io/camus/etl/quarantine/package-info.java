/** The records that could not be loaded, kept whole. */
@NullMarked
package io.camus.etl.quarantine;

import org.jspecify.annotations.NullMarked;
