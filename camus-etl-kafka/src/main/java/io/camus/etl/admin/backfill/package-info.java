/** Writes the records of one period to a directory of their own. */
@NullMarked
package io.camus.etl.admin.backfill;

import org.jspecify.annotations.NullMarked;
