package io.camus.example.demo;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.api.Test;

class TallyTest {
    @Test
    void aRepeatedRecordDoesNotHideALostOne() {
        Tally tally = Tally.of(List.of("a", "b", "c"), List.of("c", "a", "a"));

        assertThat(tally).isEqualTo(new Tally(3, 3, 1, 1));
        assertThat(tally.isExact()).isFalse();
    }
}
