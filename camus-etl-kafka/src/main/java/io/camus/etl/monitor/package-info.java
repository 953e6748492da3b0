/** Tells people and their monitoring how a run went: metrics, and one digest of its troubles. */
@NullMarked
package io.camus.etl.monitor;

import org.jspecify.annotations.NullMarked;
