/** The benchmarks: their workload, how a process is measured, and what is compared. */
@NullMarked
package io.camus.bench;

import org.jspecify.annotations.NullMarked;
