/** Reads times, and sorts them into buckets. */
@NullMarked
package io.camus.formats.time;

import org.jspecify.annotations.NullMarked;
