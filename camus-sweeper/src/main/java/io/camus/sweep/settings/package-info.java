/** The sweeper's and the cleaner's settings. */
@NullMarked
package io.camus.sweep.settings;

import org.jspecify.annotations.NullMarked;
