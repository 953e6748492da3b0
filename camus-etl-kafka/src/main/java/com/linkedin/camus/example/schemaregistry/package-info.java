/** The registry that Camus's sample configuration names. */
@NullMarked
package com.linkedin.camus.example.schemaregistry;

import org.jspecify.annotations.NullMarked;
