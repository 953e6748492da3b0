/** Storage that fails on demand, and a scheduler that interleaves its users repeatably. */
@NullMarked
package io.camus.testkit.fault;

import org.jspecify.annotations.NullMarked;
