/** What the job and its built-in plugins agree on, beyond the public plugin API. */
@NullMarked
package io.camus.etl.spi;

import org.jspecify.annotations.NullMarked;
