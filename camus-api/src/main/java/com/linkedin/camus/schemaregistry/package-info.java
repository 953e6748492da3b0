/** Schema registries. */
@NullMarked
package com.linkedin.camus.schemaregistry;

import org.jspecify.annotations.NullMarked;
