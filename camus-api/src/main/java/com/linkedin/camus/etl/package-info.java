/** Partitioners and writers. */
@NullMarked
package com.linkedin.camus.etl;

import org.jspecify.annotations.NullMarked;
