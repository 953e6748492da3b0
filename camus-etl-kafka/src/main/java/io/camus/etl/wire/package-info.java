/** Confluent's wire format: finds a record's schema, and reads the record by it. */
@NullMarked
package io.camus.etl.wire;

import org.jspecify.annotations.NullMarked;
