package io.camus.example;

import io.camus.example.fixture.SharedServers;
import io.camus.example.fixture.SteppedRounds;
import io.camus.testkit.EmbeddedKafka;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.api.io.TempDir;

@EnabledOnOs(OS.LINUX)
@ExtendWith(SharedServers.class)
@Timeout(value = 20, unit = TimeUnit.MINUTES, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
class RoundsSoak {
    @Test
    void fiveHundredRoundsHoldSteadyInMemoryThreadsAndFileHandles(EmbeddedKafka kafka, @TempDir Path directory)
            throws Exception {
        try (SteppedRounds rounds = new SteppedRounds(kafka, "soaked", directory)) {
            List<SteppedRounds.Use> uses = new ArrayList<>();
            for (int round = 100; round <= 500; round += 100) {
                rounds.advance(100);
                uses.add(rounds.measure());
                System.out.println("After round " + round + ": " + uses.get(uses.size() - 1));
            }

            rounds.assertEachRoundLoadedItsRecordsOnce();
            uses.forEach(use -> use.assertSteadySince(uses.get(0), 1 << 20));
            // By now the JVM has warmed up, so a leak of a few objects a round shows.
            uses.get(4).assertSteadySince(uses.get(2), 30_000);
        }
    }
}
