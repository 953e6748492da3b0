/** Finds the topics and folders, and decides what each needs. */
@NullMarked
package io.camus.sweep.plan;

import org.jspecify.annotations.NullMarked;
