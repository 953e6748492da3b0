/** How a command ends. */
@NullMarked
package io.camus.core;

import org.jspecify.annotations.NullMarked;
