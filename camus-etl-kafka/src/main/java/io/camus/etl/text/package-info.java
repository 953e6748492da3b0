/** Checks UTF-8 and JSON records, and writes them to text files. */
@NullMarked
package io.camus.etl.text;

import org.jspecify.annotations.NullMarked;
