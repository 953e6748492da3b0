/** The built-in partitioners. */
@NullMarked
package com.linkedin.camus.etl.kafka.partitioner;

import org.jspecify.annotations.NullMarked;
