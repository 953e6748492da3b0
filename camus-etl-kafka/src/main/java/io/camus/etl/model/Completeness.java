package io.camus.etl.model;

import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/**
 * How far one topic is complete. Times are epoch milliseconds.
 *
 * @param through the time before which every period is complete, from {@code earliest} on; 0 if none is yet
 * @param since where markers for empty periods begin
 * @param earliest where any markers begin, since Kafka may have deleted records of earlier periods before the first run
 * @param sample the directory of one of its periods; empty if it gets no markers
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
        long earliest,
        String sample,
        List<Target> targets,
        List<String> unmarked,
        List<String> withheld,
        Map<Integer, Long> suspect,
        long late) {
    /** Once every partition has reached its end here, the topic is complete up to {@code through}. */
    public record Target(long through, Map<Integer, Long> ends) {}

    public static final Completeness NONE = beginningAt(0, 0);

    public static Completeness beginningAt(long since, long earliest) {
        return new Completeness(0, since, earliest, "", List.of(), List.of(), List.of(), Map.of(), 0);
    }

    public Completeness withUnmarked(Collection<String> directories) {
        return new Completeness(
                through, since, earliest, sample, targets, union(unmarked, directories), withheld, suspect, late);
    }

    public Completeness withholding(String directory) {
        return new Completeness(
                through,
                since,
                earliest,
                sample,
                targets,
                unmarked,
                union(withheld, List.of(directory)),
                suspect,
                late);
    }

    public Completeness withSample(String directory) {
        return new Completeness(through, since, earliest, directory, targets, unmarked, withheld, suspect, late);
    }

    /** For a topic whose log is now another, of which the earlier snapshots say nothing. */
    public Completeness withoutTargets() {
        return new Completeness(through, since, earliest, sample, List.of(), unmarked, withheld, suspect, late);
    }

    private static List<String> union(Collection<String> some, Collection<String> more) {
        return Stream.concat(some.stream(), more.stream()).distinct().sorted().toList();
    }

    public boolean isHeldByQuarantine() {
        return !suspect.isEmpty();
    }
}
