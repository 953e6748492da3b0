package io.camus.etl.complete;

import static org.assertj.core.api.Assertions.assertThat;

import io.camus.etl.model.Completeness;
import io.camus.etl.model.Position;
import io.camus.etl.model.Snapshot;
import io.camus.etl.model.TopicState;
import java.time.Instant;
import java.time.ZoneId;
import java.time.format.DateTimeFormatter;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import org.junit.jupiter.api.Test;

class AdvanceTest {
    private static final Snapshot.Log EMPTY = new Snapshot.Log(1, "", 0, 0, 0, 0);
    private static final TopicState AT_ZERO = new TopicState("id", new TreeMap<>(Map.of(0, Position.at(0))));

    private static Advance at(String time, Optional<Completeness> saved, int partitions, Periods periods) {
        Snapshot.Topic log = new Snapshot.Topic("id", partitions, new TreeMap<>(Map.of(0, EMPTY)));
        return Advance.of(
                saved,
                new Advance.Seen(
                        Instant.parse(time).toEpochMilli(),
                        log,
                        AT_ZERO,
                        false,
                        Set.of(),
                        List.of(),
                        600_000,
                        Map.of(),
                        0),
                periods);
    }

    private static Periods periods(String pattern, String zone) {
        return new Periods(time ->
                DateTimeFormatter.ofPattern(pattern).withZone(ZoneId.of(zone)).format(Instant.ofEpochMilli(time)));
    }

    @Test
    void aPartitionThatDidNotAnswerHoldsTheTopic() {
        assertThat(at("2026-03-10T10:30:00Z", Optional.empty(), 2, periods("dd/HH", "UTC"))
                        .complete())
                .isEmpty();
    }

    @Test
    void theRepeatedAutumnHourIsCompleteOnlyAfterItsSecondTurn() {
        Periods hours = periods("dd/HH", "Europe/Berlin");
        Advance first = at("2026-10-25T01:30:00Z", Optional.empty(), 1, hours);

        assertThat(first.complete().last()).isEqualTo("25/01");
        assertThat(at("2026-10-25T02:00:00Z", Optional.of(first.state()), 1, hours)
                        .complete())
                .containsExactly("25/02");
    }

    @Test
    void soAreItsMinutes() {
        Periods minutes = periods("dd/HHmm", "Europe/Berlin");
        Advance first = at("2026-10-25T00:30:00Z", Optional.empty(), 1, minutes);

        assertThat(first.complete().last()).isEqualTo("25/0159");
        assertThat(at("2026-10-25T01:02:00Z", Optional.of(first.state()), 1, minutes)
                        .complete())
                .containsExactly("25/0200", "25/0201");
    }

    @Test
    void aDayInAHalfHourZoneEndsAtItsOwnMidnight() {
        Advance advance = at("2026-03-10T18:30:00Z", Optional.empty(), 1, periods("MM/dd", "Asia/Kolkata"));

        assertThat(advance.complete()).containsExactly("03/10");
    }
}
