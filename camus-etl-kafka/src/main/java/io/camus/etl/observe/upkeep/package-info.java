/** What sweeps, cleans and reloads have made of the topics, for the status and the metrics. */
@NullMarked
package io.camus.etl.observe.upkeep;

import org.jspecify.annotations.NullMarked;
