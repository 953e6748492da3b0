/** A client of the Confluent schema registry's REST interface. */
@NullMarked
package io.camus.etl.registry;

import org.jspecify.annotations.NullMarked;
