/** The plugin types that the original Camus did not have. */
@NullMarked
package io.camus.api;

import org.jspecify.annotations.NullMarked;
