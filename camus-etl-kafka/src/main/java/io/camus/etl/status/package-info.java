/** What the person on call wants to know, as figures, as text and as a page. It changes nothing. */
@NullMarked
package io.camus.etl.status;

import org.jspecify.annotations.NullMarked;
