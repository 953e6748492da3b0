package io.camus.etl.task.read;

import io.camus.etl.model.Range;
import java.util.Collections;
import java.util.List;
import java.util.stream.Collectors;

/** Decides which failed tasks are tried again, with their topics apart, since one topic can take its whole task down. */
final class TaskRetry {
    /** Into how many tasks the topics of one that failed are parted. */
    private static final int PARTS = 8;

    /** What a round of tasks was. */
    enum Round {
        /** The first on one machine, where a task may have failed because another used up their heap. */
        FIRST_SHARING_A_HEAP,
        FIRST,
        LATER,
        /** A job that someone has killed, or that may still be running, must not be followed by another. */
        CUT_SHORT
    }

    private TaskRetry() {}

    /** The tasks that take the place of a failed one; none if it is given up. */
    static List<List<Range>> of(List<Range> task, Round round, int tasks, int failed) {
        List<String> topics = task.stream()
                .map(range -> range.partition().topic())
                .distinct()
                .sorted()
                .toList();
        // When no part gets through, the cause is not one topic's.
        boolean isGeneral = round == Round.CUT_SHORT || (round == Round.LATER && failed == tasks && tasks >= PARTS);
        boolean mayBeAnothersFault = topics.size() > 1 || (round == Round.FIRST_SHARING_A_HEAP && tasks > 1);
        return isGeneral || !mayBeAnothersFault
                ? List.of()
                : List.copyOf(task.stream()
                        .collect(Collectors.groupingBy(range -> Collections.binarySearch(
                                        topics, range.partition().topic())
                                % PARTS))
                        .values());
    }
}
