package io.camus.etl.observe.report;

import static org.assertj.core.api.Assertions.assertThat;

import io.camus.core.destination.PartitionId;
import io.camus.etl.model.RecordCounts;
import io.camus.formats.time.EventTimeRule;
import io.camus.formats.time.TimeParser;
import java.util.List;
import org.junit.jupiter.api.Test;

class RejectionToleranceTest {
    @Test
    void aTopicThatFailsOnItsTimeIsSentToTheTimeSettings() {
        RecordCounts allQuarantined = new RecordCounts(0, 1, 0, 0, 0, 0, 1, 0, 0);
        List<String> rejections = List.of(
                new PartitionId("a", 0) + ", offset 0: "
                        + EventTimeRule.unreadable("at", TimeParser.NO_GUESS).getMessage(),
                new PartitionId("a-1", 0) + ", offset 0: not JSON");
        RejectionTolerance tolerance = new RejectionTolerance(0, 0, false);

        assertThat(tolerance.judge("a", allQuarantined, rejections).orElseThrow())
                .contains("camus.message.timestamp.format")
                .doesNotContain("decoder");
        assertThat(tolerance.judge("a-1", allQuarantined, rejections).orElseThrow())
                .contains("right decoder");
    }
}
