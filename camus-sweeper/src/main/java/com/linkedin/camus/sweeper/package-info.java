/** The classes to name after {@code hadoop jar}. They are in {@code src/main/java8}. */
@NullMarked
package com.linkedin.camus.sweeper;

import org.jspecify.annotations.NullMarked;
