/** The load job's settings, by area. */
@NullMarked
package io.camus.etl.settings;

import org.jspecify.annotations.NullMarked;
