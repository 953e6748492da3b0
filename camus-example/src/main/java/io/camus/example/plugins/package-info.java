/** Example plugins. They are built into a jar of their own, for {@code -libjars}. */
@NullMarked
package io.camus.example.plugins;

import org.jspecify.annotations.NullMarked;
