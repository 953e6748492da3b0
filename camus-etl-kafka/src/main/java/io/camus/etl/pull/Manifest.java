package io.camus.etl.pull;

import io.camus.core.ledger.StoredJson;
import io.camus.etl.model.PathSighting;
import io.camus.etl.model.Pulled;
import java.util.List;

/** What a task attempt made of its ranges. Leaving it is the attempt's last act. */
record Manifest(List<Pulled> ranges, List<PathSighting> sightings) {
    static final StoredJson<Manifest> FORMAT = new StoredJson<>(Manifest.class);

    static String name(int task) {
        return "manifest-" + task;
    }
}
