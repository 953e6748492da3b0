package io.camus.etl.model;

import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/**
 * How far one topic is complete. Times are epoch milliseconds.
 *
 * @param through the time before which every period is complete; 0 if none is yet
 * @param since where markers for empty periods begin
 * @param targets snapshots that the positions have yet to reach: the oldest, so that a job that never drains still
 *     advances, and the newest
 * @param unmarked directories with data from before {@code since}, which wait for the first target
 * @param withheld directories that lost a committed file, and so get no marker
 * @param suspect for each partition, the first offset of a quarantine that was above the allowed share
 * @param late how many records were published into periods that were complete by then
 */
public record Completeness(
        long through,
        long since,
        List<Target> targets,
        List<String> unmarked,
        List<String> withheld,
        Map<Integer, Long> suspect,
        long late) {
    /** Once every partition has reached its end here, the topic is complete up to {@code through}. */
    public record Target(long through, Map<Integer, Long> ends) {}

    public static Completeness beginningAt(long since) {
        return new Completeness(0, since, List.of(), List.of(), List.of(), Map.of(), 0);
    }

    public Completeness withUnmarked(Collection<String> directories) {
        return new Completeness(through, since, targets, union(unmarked, directories), withheld, suspect, late);
    }

    public Completeness withholding(String directory) {
        return new Completeness(through, since, targets, unmarked, union(withheld, List.of(directory)), suspect, late);
    }

    private static List<String> union(Collection<String> some, Collection<String> more) {
        return Stream.concat(some.stream(), more.stream()).distinct().sorted().toList();
    }

    public boolean isHeldByQuarantine() {
        return !suspect.isEmpty();
    }
}
