/** Finds fields by their dotted paths, in Avro records and JSON alike. */
@NullMarked
package io.camus.formats.field;

import org.jspecify.annotations.NullMarked;
