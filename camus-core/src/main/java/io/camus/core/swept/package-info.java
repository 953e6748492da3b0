/** What the sweeper and the cleaner leave in the data directories, for each other and for verify. */
@NullMarked
package io.camus.core.swept;

import org.jspecify.annotations.NullMarked;
