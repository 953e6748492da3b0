/** Deletes source files that have passed their retention. */
@NullMarked
package io.camus.sweep.clean;

import org.jspecify.annotations.NullMarked;
