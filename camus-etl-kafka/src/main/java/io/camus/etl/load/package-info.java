/** The path of a record: decoder, partitioner, and writer or quarantine. */
@NullMarked
package io.camus.etl.load;

import org.jspecify.annotations.NullMarked;
