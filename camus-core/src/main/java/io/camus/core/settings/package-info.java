/** Each setting is declared once; reading, validation and the reference page follow from that. */
@NullMarked
package io.camus.core.settings;

import org.jspecify.annotations.NullMarked;
