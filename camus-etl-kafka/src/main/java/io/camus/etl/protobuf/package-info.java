/** Turns Protobuf schemas and messages into Avro. */
@NullMarked
package io.camus.etl.protobuf;

import org.jspecify.annotations.NullMarked;
