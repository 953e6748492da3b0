/** The MapReduce types that plugins name. */
@NullMarked
package com.linkedin.camus.etl.kafka.mapred;

import org.jspecify.annotations.NullMarked;
