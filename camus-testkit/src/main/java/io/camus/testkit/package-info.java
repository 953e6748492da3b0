/** Real servers on loopback, and readers for what a job wrote. */
@NullMarked
package io.camus.testkit;

import org.jspecify.annotations.NullMarked;
