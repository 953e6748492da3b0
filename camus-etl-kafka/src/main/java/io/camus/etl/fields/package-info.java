/** Reads and edits the fields of Avro records and JSON objects alike. */
@NullMarked
package io.camus.etl.fields;

import org.jspecify.annotations.NullMarked;
