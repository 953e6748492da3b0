package io.camus.etl.load;

import static java.util.Objects.requireNonNull;

import com.linkedin.camus.coders.CamusWrapper;
import io.camus.api.Converter;
import io.camus.api.RecordCheck;
import io.camus.api.Step;
import io.camus.core.Causes;
import io.camus.etl.model.PathSighting;
import io.camus.etl.model.StepPath;
import io.camus.etl.pipeline.PathWatch;
import io.camus.etl.pipeline.Steps;
import io.camus.etl.quarantine.RawRecord;
import io.camus.etl.quarantine.Rejection;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** Passes one topic's records through its converters and record checks, and sorts their failures. */
final class Converting {
    private record Named<T>(String name, T step) {}

    private final List<Named<Converter>> converters;
    private final List<Named<RecordCheck>> checks;

    private final List<PathWatch> watches;

    private Converting(Steps steps, String topic, Set<StepPath> matchedPaths) {
        watches = steps.converters().stream()
                .map(step -> new PathWatch(topic, step, matchedPaths))
                .toList();
        converters = start(steps.converters(), Converter.class, topic);
        checks = start(steps.checks(), RecordCheck.class, topic);
    }

    /** Nothing for a topic whose records go straight to the writer. */
    static Optional<Converting> of(Steps steps, String topic, Set<StepPath> matchedPaths) {
        return Optional.of(new Converting(steps, topic, matchedPaths))
                .filter(started -> !started.converters.isEmpty() || !started.checks.isEmpty());
    }

    private static <T extends Step> List<Named<T>> start(List<Steps.Declared> steps, Class<T> kind, String topic) {
        return steps.stream()
                .filter(step -> step.is(kind))
                .map(step -> new Named<>(step.name(), kind.cast(step.starter().apply(topic))))
                .toList();
    }

    /** The records to write. One that a converter gave no time has that of the record it came from. */
    List<CamusWrapper<?>> convert(CamusWrapper<?> decoded, RawRecord source) throws Refusal {
        List<CamusWrapper<?>> records = List.of(decoded);
        for (int step = 0; step < converters.size(); step++) {
            Named<Converter> converter = converters.get(step);
            List<CamusWrapper<?>> converted = new ArrayList<>();
            try {
                for (CamusWrapper<?> record : records) {
                    watches.get(step).look(record, source);
                    for (CamusWrapper<?> result :
                            requireNonNull(converter.step().convert(record, source), "it returned null")) {
                        if (result.getTimestamp() == CamusWrapper.NO_TIMESTAMP) {
                            CamusWrapper.stamp(result, record.getTimestamp());
                        }
                        converted.add(result);
                    }
                }
            } catch (Exception | LinkageError | StackOverflowError | AssertionError e) {
                TopicHeldException.throwIfOutage(converter.step(), e);
                throw new Refusal(
                        Rejection.Reason.UNCONVERTIBLE, "converter " + converter.name() + ": " + Causes.describe(e));
            }
            records = converted;
        }
        return records;
    }

    List<PathSighting> sightings() {
        return watches.stream().flatMap(watch -> watch.sightings().stream()).toList();
    }

    void check(CamusWrapper<?> record, RawRecord source) throws Refusal {
        for (Named<RecordCheck> check : checks) {
            Optional<String> fault;
            try {
                fault = requireNonNull(check.step().check(record, source), "it returned null");
            } catch (Exception | LinkageError | StackOverflowError | AssertionError e) {
                TopicHeldException.throwIfOutage(check.step(), e);
                fault = Optional.of(Causes.describe(e));
            }
            if (fault.isPresent()) {
                throw new Refusal(Rejection.Reason.FAILED_CHECK, "check " + check.name() + ": " + fault.get());
            }
        }
    }
}
