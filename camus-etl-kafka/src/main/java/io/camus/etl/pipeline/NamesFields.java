package io.camus.etl.pipeline;

import java.util.List;

/** A built-in converter whose work depends on fields that its options name. */
interface NamesFields {
    List<String> paths();
}
