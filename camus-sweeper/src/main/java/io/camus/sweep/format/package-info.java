/** The file formats: reading their records, keying them, and writing them again. */
@NullMarked
package io.camus.sweep.format;

import org.jspecify.annotations.NullMarked;
