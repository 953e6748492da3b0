/** The command behind {@code bin/camus}. */
@NullMarked
package io.camus.example;

import org.jspecify.annotations.NullMarked;
