/** What the job and the sweeper both need to write Avro files. */
@NullMarked
package io.camus.core.avro;

import org.jspecify.annotations.NullMarked;
