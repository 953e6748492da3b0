/** The converters and quality checks: how settings name them, and the built-in ones. */
@NullMarked
package io.camus.etl.pipeline;

import org.jspecify.annotations.NullMarked;
