/** Parquet files, written from Avro's binary encoding and read back into it. */
@NullMarked
package io.camus.core.parquet;

import org.jspecify.annotations.NullMarked;
