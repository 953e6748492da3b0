/** Runs a MapReduce job, on YARN or in this process, with the user's plugins. */
@NullMarked
package io.camus.core.mapreduce;

import org.jspecify.annotations.NullMarked;
