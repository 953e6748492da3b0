/** The built-in writers, and the helpers that plugins share with them. */
@NullMarked
package com.linkedin.camus.etl.kafka.common;

import org.jspecify.annotations.NullMarked;
