package io.camus.etl.pipeline;

import com.linkedin.camus.coders.CamusWrapper;
import com.linkedin.camus.coders.Message;
import io.camus.api.RecordCheck;
import io.camus.etl.fields.Fields;
import java.util.List;
import java.util.Optional;

/** Fails a record in which one of some fields is null or missing. */
final class RequiredFields implements RecordCheck {
    private final List<String> paths;

    RequiredFields(Options options) {
        paths = options.list("fields", "List the fields, as dotted paths.");
    }

    @Override
    public Optional<String> check(CamusWrapper<?> record, Message source) {
        Fields fields = Fields.of(record);
        return paths.stream()
                .filter(path -> fields.text(path) == null)
                .findFirst()
                .map(path -> "the field " + path + " is null or missing");
    }
}
