package io.camus.etl.task.read;

import static org.assertj.core.api.Assertions.assertThat;

import io.camus.core.destination.PartitionId;
import io.camus.etl.model.Position;
import io.camus.etl.model.Range;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class TaskRetryTest {
    @ParameterizedTest
    @CsvSource(textBlock = """
        FIRST, 3, 2, 1, 3
        FIRST, 20, 1, 1, 8
        FIRST, 1, 2, 1, 0
        FIRST_SHARING_A_HEAP, 1, 2, 2, 1
        FIRST_SHARING_A_HEAP, 1, 1, 1, 0
        LATER, 3, 8, 7, 3
        LATER, 3, 8, 8, 0
        CUT_SHORT, 3, 2, 1, 0
        """)
    void aTaskIsPartedOnlyIfAnotherTopicMayHaveCausedItsFailure(
            TaskRetry.Round round, int topics, int tasks, int failed, int parts) {
        List<Range> task = IntStream.range(0, 2 * topics)
                .mapToObj(i -> new Range(new PartitionId("t" + i / 2, i % 2), Position.at(0), 1, 0, 0))
                .toList();

        List<List<Range>> retried = TaskRetry.of(task, round, tasks, failed);

        assertThat(retried).hasSize(parts);
        assertThat(retried.stream().flatMap(List::stream))
                .containsExactlyInAnyOrderElementsOf(parts == 0 ? List.of() : task);
    }
}
