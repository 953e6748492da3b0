package io.camus.example.life;

import io.camus.example.life.ExpectedPlaces.Copy;
import io.camus.example.life.ExpectedPlaces.Sent;
import io.camus.example.life.ExpectedPlaces.Stage;
import java.time.Instant;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/**
 * The least and the most that a reload may touch, by the manual alone. Between the two, the model follows its report.
 *
 * @param required the records that were asked for, and the cleaned ones of each day that has to be made again
 * @param replaceable those whose files may be replaced
 * @param readable those that may be read again
 */
record ReloadBounds(Set<Sent> required, Set<Sent> replaceable, Set<Sent> readable) {
    /**
     * What a reload or a repair is asked to replace.
     *
     * @param candidates those of which it may be any, as the model does not know which file holds them
     */
    record Request(List<Sent> records, List<Sent> candidates, Set<Instant> damagedDays) {}

    static ReloadBounds of(Request request, ExpectedPlaces model, ExpectedPlaces.Rules rules) {
        Set<Sent> required = new HashSet<>(request.records());
        required.addAll(cleanedBeside(required, request, model));

        Set<Sent> replaceable = new HashSet<>();
        Stream.concat(request.records().stream(), request.candidates().stream())
                .forEach(sent -> replaceable.addAll(model.batches().of(sent)));
        Set<Sent> readable = new HashSet<>(replaceable);
        for (int before = -1; before < replaceable.size(); ) {
            before = replaceable.size();
            for (Sent cleaned : cleanedBeside(replaceable, request, model)) {
                Set<Sent> batch = model.batches().of(cleaned);
                boolean moves = !batch.stream().allMatch(sent -> model.isInPlace(sent, rules));
                readable.addAll(batch);
                batch.stream()
                        .filter(sent -> moves
                                || sent.event().day().equals(cleaned.event().day()))
                        .forEach(replaceable::add);
            }
        }
        return new ReloadBounds(required, replaceable, readable);
    }

    /** The records that only Kafka can give back to the swept days that are made again. */
    private static List<Sent> cleanedBeside(Set<Sent> replaced, Request request, ExpectedPlaces model) {
        Set<Instant> days = new HashSet<>(request.damagedDays());
        days.addAll(model.daysThatAbsorbed(replaced));
        return model.copiesAt(Stage.CLEANED)
                .filter(copy -> days.contains(copy.event().day()))
                .map(Copy::sent)
                .toList();
    }
}
