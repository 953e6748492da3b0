package io.camus.etl.pipeline;

import java.util.List;

/** A built-in converter whose work depends on fields, or on headers, that its options name. */
interface NamesFields {
    List<String> paths();

    default boolean areHeaders() {
        return false;
    }
}
