/** Starts a job apart from Hadoop's libraries. The classes are in {@code src/main/java8}. */
@NullMarked
package io.camus.core.launch;

import org.jspecify.annotations.NullMarked;
