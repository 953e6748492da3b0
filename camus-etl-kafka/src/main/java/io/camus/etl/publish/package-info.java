/** Moves committed files into place. */
@NullMarked
package io.camus.etl.publish;

import org.jspecify.annotations.NullMarked;
