package io.camus.example.life;

import io.camus.example.life.ExpectedPlaces.Sent;
import java.util.Collection;
import java.util.Collections;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * The records that may share a file or a committed range, so that a reload of one may replace the others. A batch only ever
 * grows, which makes it an upper bound however the product cuts its ranges.
 */
final class Batches {
    private final Map<Sent, Set<Sent>> batches = new LinkedHashMap<>();

    /** These records were read together. */
    void tieByPartition(Collection<Sent> records) {
        for (List<Sent> partition :
                records.stream().collect(Collectors.groupingBy(Sent::partition)).values()) {
            Set<Sent> batch = new HashSet<>(partition);
            partition.forEach(sent -> batch.addAll(batches.getOrDefault(sent, Set.of())));
            batch.forEach(sent -> batches.put(sent, batch));
        }
    }

    Set<Sent> of(Sent sent) {
        return Collections.unmodifiableSet(batches.getOrDefault(sent, Set.of()));
    }

    /** All that a run has ever read: not those that a moved position skipped. */
    Stream<Sent> records() {
        return batches.keySet().stream();
    }
}
