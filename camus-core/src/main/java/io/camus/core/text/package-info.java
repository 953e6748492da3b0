/** The compression of text files. */
@NullMarked
package io.camus.core.text;

import org.jspecify.annotations.NullMarked;
