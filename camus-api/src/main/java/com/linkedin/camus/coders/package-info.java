/** Decoders and encoders, and the values they take and give. */
@NullMarked
package com.linkedin.camus.coders;

import org.jspecify.annotations.NullMarked;
