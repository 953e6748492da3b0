/** What every command shares: arguments, output and logging. */
@NullMarked
package io.camus.core.cli;

import org.jspecify.annotations.NullMarked;
