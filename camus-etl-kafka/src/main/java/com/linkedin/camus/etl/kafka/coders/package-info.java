/** The built-in decoders. */
@NullMarked
package com.linkedin.camus.etl.kafka.coders;

import org.jspecify.annotations.NullMarked;
