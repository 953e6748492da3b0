/** Turns JSON Schemas and plain JSON into Avro. */
@NullMarked
package io.camus.etl.json;

import org.jspecify.annotations.NullMarked;
