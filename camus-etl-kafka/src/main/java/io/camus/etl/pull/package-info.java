/** The map tasks: they read ranges from Kafka, stage files, and say so in a manifest. */
@NullMarked
package io.camus.etl.pull;

import org.jspecify.annotations.NullMarked;
