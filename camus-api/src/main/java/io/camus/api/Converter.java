package io.camus.api;

import com.linkedin.camus.coders.CamusWrapper;
import com.linkedin.camus.coders.Message;
import java.util.List;

/** A step between decoder and writer. A record can be converted more than once, and must give the same result each time. */
public interface Converter extends Step {
    /**
     * Gives what to write in a record's place: nothing, which counts it as filtered, or any number of records. Throwing
     * quarantines the Kafka record whole or, for the failures that do so in a decoder, holds the topic.
     *
     * @param record what the decoder or the converter before gave; {@link CamusWrapper#derive} keeps its time and origin
     * @param source the Kafka record
     */
    List<CamusWrapper<?>> convert(CamusWrapper<?> record, Message source);
}
