/** Finds secrets, keeps them out of a job's configuration, and logs in to Hadoop. */
@NullMarked
package io.camus.core.security;

import org.jspecify.annotations.NullMarked;
