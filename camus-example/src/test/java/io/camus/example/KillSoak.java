package io.camus.example;

import static org.assertj.core.api.Assertions.assertThat;

import io.camus.example.fixture.LocalLoad;
import io.camus.example.fixture.SharedServers;
import io.camus.testkit.EmbeddedKafka;
import io.camus.testkit.EmbeddedRegistry;
import java.nio.file.Path;
import java.time.Duration;
import java.util.EnumMap;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.atomic.AtomicBoolean;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.api.io.TempDir;

/** Kills run after run while records keep coming. It runs with {@code -Psoak}. */
@ExtendWith(SharedServers.class)
class KillSoak {
    private static final int KILLS = 200;
    private static final int BATCH = 50;

    @Test
    void noKillLosesOrRepeatsARecord(EmbeddedKafka kafka, EmbeddedRegistry registry, @TempDir Path directory)
            throws Exception {
        LocalLoad load = new LocalLoad(kafka, registry, "soak", directory);
        AtomicBoolean flowing = new AtomicBoolean(true);
        ExecutorService producer = Executors.newSingleThreadExecutor();
        Future<Integer> produced = producer.submit(() -> {
            int count = 0;
            for (; flowing.get(); count += BATCH) {
                load.feed.produce(BATCH);
                Thread.sleep(100);
            }
            return count;
        });
        Map<LocalLoad.Stage, Integer> kills = new EnumMap<>(LocalLoad.Stage.class);
        try {
            load.run().assertCode(0);
            Duration length = load.timeRun();
            Random random = new Random(Long.getLong("soak.seed", 1));
            while (kills.values().stream().mapToInt(count -> count).sum() < KILLS) {
                load.killAtRandom(random, length).ifPresent(stage -> kills.merge(stage, 1, Integer::sum));
            }
        } finally {
            flowing.set(false);
            producer.shutdown();
        }
        int records = produced.get();

        load.run().assertCode(0);

        load.assertLoadedOnce();
        assertThat(kills).containsKeys(LocalLoad.Stage.values());
        System.out.printf("Killed %d runs, by stage %s. All %d records were loaded once.%n", KILLS, kills, records);
    }
}
