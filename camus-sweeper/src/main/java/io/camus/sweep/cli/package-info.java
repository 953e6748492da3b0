/** The sweep and clean commands. */
@NullMarked
package io.camus.sweep.cli;

import org.jspecify.annotations.NullMarked;
