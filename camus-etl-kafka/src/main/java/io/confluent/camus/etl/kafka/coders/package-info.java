/** The decoder of Confluent's Avro framing. */
@NullMarked
package io.confluent.camus.etl.kafka.coders;

import org.jspecify.annotations.NullMarked;
