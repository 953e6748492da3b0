/** Checks the ledger against itself, against the files and against Kafka. */
@NullMarked
package io.camus.etl.verify;

import org.jspecify.annotations.NullMarked;
