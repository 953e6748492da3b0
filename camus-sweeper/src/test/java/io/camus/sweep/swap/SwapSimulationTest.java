package io.camus.sweep.swap;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.camus.core.CamusException;
import io.camus.core.storage.Checksums;
import io.camus.core.storage.Storage;
import io.camus.sweep.clean.AbsorptionCheck;
import io.camus.sweep.clean.TopicCleaner;
import io.camus.sweep.merge.Merger;
import io.camus.sweep.plan.FolderFinder;
import io.camus.sweep.plan.LoadProgress;
import io.camus.sweep.plan.SweepFolder;
import io.camus.sweep.plan.SweepRecipe;
import io.camus.sweep.plan.SweepWindow;
import io.camus.sweep.plan.TopicDirectories;
import io.camus.testkit.fault.DriverScheduler;
import io.camus.testkit.fault.FaultyStorage;
import io.camus.testkit.fault.MemoryStorage;
import java.io.IOException;
import java.time.Clock;
import java.time.Instant;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.Random;
import java.util.Set;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import org.apache.hadoop.fs.Path;
import org.joda.time.LocalDateTime;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/**
 * The real sweep, swap and clean code on storage in memory, beside a loader, with no lock. Only the MapReduce job has a
 * stand-in. {@code -Dsimulation.seed=N} sets the first seed, and {@code -Dsimulation.schedules=N} how many are tried.
 */
class SwapSimulationTest {
    private static final int FIRST_SEED = Integer.getInteger("simulation.seed", 0);
    private static final int SCHEDULES = Integer.getInteger("simulation.schedules", 1000);
    private static final TopicDirectories TOPIC =
            new TopicDirectories("a", new Path("/a"), new Path("/a/hourly"), Optional.of(new Path("/a/daily")));
    private static final LocalDateTime FUTURE = new LocalDateTime(2100, 1, 1, 0, 0);
    private static final SweepWindow ALL =
            new SweepWindow(SweepFolder.DAYS, FUTURE, new LocalDateTime(2000, 1, 1, 0, 0));
    private static final TopicSweeper.Order ORDER =
            new TopicSweeper.Order(ALL, Set.of(), TopicSweeper.OnForeign.REPORT, SweepRecipe.NONE);
    private static final Clock EPOCH = Clock.fixed(Instant.EPOCH, ZoneOffset.UTC);

    /** A topic, and every record that was loaded into it. */
    private static final class World {
        final MemoryStorage storage = new MemoryStorage();
        final List<String> loaded = new ArrayList<>();
        final List<String> failures = new ArrayList<>();
        int runs;

        void load(int day) throws IOException {
            String record = "day" + day + "-" + loaded.size();
            storage.createIfAbsent(
                    new Path("/a/hourly/2026/03/0" + day + "/00/" + record), (record + "\n").getBytes(UTF_8));
            loaded.add(record);
        }

        void sweep(Storage through) throws IOException {
            Merger merger = (inputs, earlier, work) -> {
                StringBuilder all = new StringBuilder();
                Map<String, String> checksums = new HashMap<>();
                for (Merger.Input input : inputs) {
                    all.append(new String(through.read(new Path(input.path())), UTF_8));
                    checksums.put(input.path(), Checksums.of(through, new Path(input.path())));
                }
                Path file = new Path(work, "attempt/part-m-00000");
                through.createIfAbsent(file, all.toString().getBytes(UTF_8));
                Merger.Tally records = new Merger.Tally(all.toString().lines().count(), 0);
                return new Merger.Merged(
                        List.of(new Merger.File(
                                file.toString(), all.length(), records, Checksums.of(through, file), false)),
                        checksums,
                        records,
                        Merger.Dedup.NONE);
            };
            new TopicSweeper(
                            through,
                            TOPIC,
                            LoadProgress.UNKNOWN,
                            merger,
                            ORDER,
                            "run" + runs++ + "x",
                            EPOCH,
                            new TopicSweeper.Listeners(folder -> {}, (code, text) -> failures.add(text)))
                    .sweep();
        }

        void clean(Storage through) throws IOException {
            new SwapLedger(through, TOPIC.swept().orElseThrow()).recover();
            TopicCleaner clean = new TopicCleaner(
                    through,
                    TOPIC,
                    Optional.of(new AbsorptionCheck(
                            through,
                            TOPIC.swept().orElseThrow(),
                            AbsorptionCheck.Adopted.KEEP,
                            file -> OptionalLong.empty())));
            clean.delete(
                    clean.expired(
                            new FolderFinder(through, TOPIC, SweepFolder.DAYS)
                                    .find()
                                    .folders(),
                            FUTURE,
                            Optional.empty()),
                    through::delete,
                    "clean" + runs++,
                    Instant.EPOCH);
        }

        List<String> swept() throws IOException {
            List<String> records = new ArrayList<>();
            for (Storage.Entry file : storage.files(new Path("/a/daily"))) {
                if (!file.isHidden()) {
                    new String(storage.read(file.path()), UTF_8).lines().forEach(records::add);
                }
            }
            return records;
        }

        void assertAllIsSweptOnceAfterCleanRuns() throws IOException {
            failures.clear();
            load(1);
            sweep(storage);
            clean(storage);
            assertThat(failures).isEmpty();
            assertThat(swept()).as("swept records").containsExactlyInAnyOrderElementsOf(loaded);
            assertThat(storage.files(TOPIC.source())).isEmpty();
            assertThat(storage.files(new Path("/a/_sweep")))
                    .noneMatch(file -> file.path().toString().contains("staging"));
        }
    }

    private interface Act {
        void run() throws IOException;
    }

    private static void survive(Act act) {
        try {
            act.run();
        } catch (IOException | CamusException | FaultyStorage.Killed e) {
            // As a process would end. What counts is the state that it leaves.
        }
    }

    private static void schedule(int seed, UnaryOperator<Storage> weaken) throws IOException {
        World world = new World();
        Random random = new Random(seed);
        DriverScheduler scheduler = new DriverScheduler(seed, 0.2, 0.02, 1500);
        double faults = random.nextDouble() * 0.01;
        Supplier<Storage> process = () -> new FaultyStorage(weaken.apply(world.storage), point -> {
            // A stall just before a rename is the one that could do harm.
            for (int step = point.operation() == FaultyStorage.Operation.MOVE ? 10 : 1; step > 0; step--) {
                scheduler.step();
            }
            if (random.nextDouble() < faults) {
                if (random.nextBoolean()) {
                    throw new FaultyStorage.Killed();
                }
                throw new IOException("injected");
            }
        });
        Runnable driver = () -> {
            for (int round = 0; round < 4; round++) {
                survive(() -> world.load(1 + random.nextInt(2)));
                survive(random.nextInt(4) == 0 ? () -> world.clean(process.get()) : () -> world.sweep(process.get()));
                survive(() -> assertThat(world.swept()).as("what readers see").doesNotHaveDuplicates());
            }
        };
        scheduler.run(List.of(driver, driver, driver));
        world.assertAllIsSweptOnceAfterCleanRuns();
    }

    private static void schedules(UnaryOperator<Storage> weaken) {
        for (int seed = FIRST_SEED; seed < FIRST_SEED + SCHEDULES; seed++) {
            try {
                schedule(seed, weaken);
            } catch (IOException | AssertionError | RuntimeException e) {
                throw new AssertionError(
                        "Repeat with -Dsimulation.seed=" + seed + " -Dsimulation.schedules=1: " + e, e);
            }
        }
    }

    @Test
    void noScheduleLosesOrRepeatsARecord() {
        schedules(storage -> storage);
    }

    @Test
    void aRenameThatCreatesItsParentIsCaught() {
        assertThatThrownBy(() -> schedules(storage -> new FaultyStorage(storage, point -> {
                    if (point.operation() == FaultyStorage.Operation.MOVE
                            && point.moment() == FaultyStorage.Moment.BEFORE) {
                        storage.createDirectories(point.path().getParent());
                    }
                })))
                .hasMessageContaining("swept records");
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void aResweepAndACleanSurviveAFaultAtEveryCall(boolean kill) throws IOException {
        AtomicBoolean struck = new AtomicBoolean(true);
        int points = 0;
        for (; struck.getAndSet(false); points++) {
            World world = new World();
            world.load(1);
            world.sweep(world.storage);
            world.clean(world.storage);
            world.load(1);
            AtomicInteger left = new AtomicInteger(points);
            Storage faulty = new FaultyStorage(world.storage, point -> {
                if (left.getAndDecrement() == 0) {
                    struck.set(true);
                    if (kill) {
                        throw new FaultyStorage.Killed();
                    }
                    throw new IOException("injected");
                }
            });
            survive(() -> world.sweep(faulty));
            survive(() -> world.clean(faulty));

            world.assertAllIsSweptOnceAfterCleanRuns();
        }
        assertThat(points).isGreaterThan(100);
    }

    @ParameterizedTest
    @CsvSource({"1, 0, '1 records were read, but 0 were written'", "0, 7, are not the values that were read"})
    void aMergeWhoseRecordsOrValuesDoNotBalanceIsNotSwappedIn(long records, long digest, String message)
            throws IOException {
        World world = new World();
        world.load(1);
        List<String> notes = new ArrayList<>();

        new TopicSweeper(
                        world.storage,
                        TOPIC,
                        LoadProgress.UNKNOWN,
                        (inputs, earlier, work) -> new Merger.Merged(
                                List.of(), Map.of(), new Merger.Tally(records, digest), Merger.Dedup.NONE),
                        ORDER,
                        "run",
                        EPOCH,
                        new TopicSweeper.Listeners(folder -> {}, (code, text) -> notes.add(code + " " + text)))
                .sweep();

        assertThat(notes).singleElement().asString().contains("FAILED", message);
        assertThat(world.storage.exists(new Path("/a/daily"))).isFalse();
    }
}
