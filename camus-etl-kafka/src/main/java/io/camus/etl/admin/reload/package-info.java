/** Reads committed ranges from Kafka again, and replaces their files in one commit. */
@NullMarked
package io.camus.etl.admin.reload;

import org.jspecify.annotations.NullMarked;
