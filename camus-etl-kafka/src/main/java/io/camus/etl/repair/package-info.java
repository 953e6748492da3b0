/** What operators change by hand: positions, and the quarantine. Each change is a commit. */
@NullMarked
package io.camus.etl.repair;

import org.jspecify.annotations.NullMarked;
