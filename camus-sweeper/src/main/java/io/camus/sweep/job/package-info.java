/** The MapReduce job that merges one folder. Its tasks only stage files and count. */
@NullMarked
package io.camus.sweep.job;

import org.jspecify.annotations.NullMarked;
