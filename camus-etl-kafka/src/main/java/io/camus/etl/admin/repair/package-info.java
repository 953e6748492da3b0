/** Reloads whatever is missing or damaged. */
@NullMarked
package io.camus.etl.admin.repair;

import org.jspecify.annotations.NullMarked;
