/** The demo: a real broker, a real job, and a check of the files it wrote. */
@NullMarked
package io.camus.example.demo;

import org.jspecify.annotations.NullMarked;
