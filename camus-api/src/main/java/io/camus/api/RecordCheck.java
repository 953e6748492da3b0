package io.camus.api;

import com.linkedin.camus.coders.CamusWrapper;
import com.linkedin.camus.coders.Message;
import java.util.Optional;

/** A rule for each record that the converters give. One that fails sends its Kafka record to the quarantine. */
public interface RecordCheck extends Step {
    /** Why the record fails, in words that do not quote it; empty if it passes. */
    Optional<String> check(CamusWrapper<?> record, Message source);
}
