/** How a run's work is shared among its tasks. */
@NullMarked
package com.linkedin.camus.workallocater;

import org.jspecify.annotations.NullMarked;
