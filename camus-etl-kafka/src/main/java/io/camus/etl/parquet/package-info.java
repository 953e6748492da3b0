/** The load job's Parquet writer. */
@NullMarked
package io.camus.etl.parquet;

import org.jspecify.annotations.NullMarked;
