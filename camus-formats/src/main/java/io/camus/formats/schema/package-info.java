/** What Avro types mean, and what may be merged or converted between two schemas. */
@NullMarked
package io.camus.formats.schema;

import org.jspecify.annotations.NullMarked;
