/** Turns what the tasks made into the next commit, and sees it through. */
@NullMarked
package io.camus.etl.commit;

import org.jspecify.annotations.NullMarked;
