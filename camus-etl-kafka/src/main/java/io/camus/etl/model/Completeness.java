package io.camus.etl.model;

import io.camus.core.layout.TopicLayout;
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
 * @param pluginLayout how a plugin partitioner was seen to name its directories
 * @param targets snapshots that the positions have yet to reach: the oldest, so that a job that never drains still
 *     advances, and the newest
 * @param unmarked directories with data that wait for their marker: those from before {@code since}, and those that a field names
 * @param withheld directories that lost a committed file, and so get no marker
 * @param suspect for each partition, the first offset of a quarantine that was above the allowed share
 * @param late how many records were published into periods that were complete by then
 */
public record Completeness(
        long through,
        long since,
        long earliest,
        String sample,
        TopicLayout pluginLayout,
        List<Target> targets,
        List<String> unmarked,
        List<String> withheld,
        Map<Integer, Long> suspect,
        long late) {
    /** Once every partition has reached its end here, the topic is complete up to {@code through}. */
    public record Target(long through, Map<Integer, Long> ends) {}

    public static final Completeness NONE = beginningAt(0, 0);

    public static Completeness beginningAt(long since, long earliest) {
        return new Completeness(0, since, earliest, "", TopicLayout.NONE, List.of(), List.of(), List.of(), Map.of(), 0);
    }

    public Completeness withUnmarked(Collection<String> directories) {
        return new Completeness(
                through,
                since,
                earliest,
                sample,
                pluginLayout,
                targets,
                union(unmarked, directories),
                withheld,
                suspect,
                late);
    }

    public Completeness withholding(String directory) {
        return new Completeness(
                through,
                since,
                earliest,
                sample,
                pluginLayout,
                targets,
                unmarked,
                union(withheld, List.of(directory)),
                suspect,
                late);
    }

    public Completeness withSample(String directory, TopicLayout layout) {
        return new Completeness(
                through, since, earliest, directory, layout, targets, unmarked, withheld, suspect, late);
    }

    /** The same, with other directories and quarantines that wait. */
    public Completeness waitingFor(
            Collection<String> toMark, Collection<String> lacking, Map<Integer, Long> quarantines) {
        return new Completeness(
                through,
                since,
                earliest,
                sample,
                pluginLayout,
                targets,
                union(toMark, List.of()),
                union(lacking, List.of()),
                quarantines,
                late);
    }

    /** Whether a directory, or one below it, has lost a file. */
    public boolean isWithheld(String directory) {
        return withheld.stream().anyMatch(lost -> (lost + "/").startsWith(directory + "/"));
    }

    /** For a topic whose log is now another, of which the earlier snapshots say nothing. */
    public Completeness withoutTargets() {
        return new Completeness(
                through, since, earliest, sample, pluginLayout, List.of(), unmarked, withheld, suspect, late);
    }

    private static List<String> union(Collection<String> some, Collection<String> more) {
        return Stream.concat(some.stream(), more.stream()).distinct().sorted().toList();
    }

    public boolean isHeldByQuarantine() {
        return !suspect.isEmpty();
    }
}
