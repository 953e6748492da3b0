package io.camus.etl.task.write;

import static org.assertj.core.api.Assertions.assertThat;

import io.camus.etl.model.TimeSpan;
import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;

class TimeTallyTest {
    @Test
    void aFewSpansHoldEveryTimeAndLeaveOutTheLongestPause() {
        Random random = new Random(1);
        long year = Duration.ofDays(365).toMillis();
        long[] times = LongStream.concat(random.longs(5000, 50 * year, 51 * year), LongStream.of(-1, 0))
                .toArray();
        TimeTally tally = new TimeTally();

        Arrays.stream(times).forEach(tally::add);

        List<TimeSpan> spans = tally.spans();
        assertThat(spans).hasSizeBetween(2, 48).noneMatch(span -> span.contains(25 * year));
        assertThat(Arrays.stream(times)).allMatch(time -> spans.stream().anyMatch(span -> span.contains(time)));
    }
}
