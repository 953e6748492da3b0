/** The load job's commands. */
@NullMarked
package io.camus.etl.cli;

import org.jspecify.annotations.NullMarked;
