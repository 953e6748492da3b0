/** What a run says of itself. */
@NullMarked
package io.camus.etl.report;

import org.jspecify.annotations.NullMarked;
