/** Checks Avro records without decoding them, and writes them to container files. */
@NullMarked
package io.camus.etl.avro;

import org.jspecify.annotations.NullMarked;
