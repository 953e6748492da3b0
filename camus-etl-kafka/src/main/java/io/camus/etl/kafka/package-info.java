/** The edge to Kafka: clients, and what the cluster says of itself. */
@NullMarked
package io.camus.etl.kafka;

import org.jspecify.annotations.NullMarked;
