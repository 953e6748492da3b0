package io.camus.etl.pull;

import io.camus.core.ledger.StoredJson;
import io.camus.etl.model.Pulled;
import java.util.List;

/** What a task attempt made of its ranges. Leaving it is the attempt's last act. */
record Manifest(List<Pulled> ranges) {
    static final StoredJson<Manifest> FORMAT = new StoredJson<>(Manifest.class, 1);

    static String name(int task) {
        return "manifest-" + task;
    }
}
