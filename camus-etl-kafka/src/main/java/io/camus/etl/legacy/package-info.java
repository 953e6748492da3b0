/** Takes over from the original Camus's execution history, and hands back to it. */
@NullMarked
package io.camus.etl.legacy;

import org.jspecify.annotations.NullMarked;
