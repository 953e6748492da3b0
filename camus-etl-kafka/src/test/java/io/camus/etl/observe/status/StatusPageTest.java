package io.camus.etl.observe.status;

import static java.nio.file.StandardCopyOption.REPLACE_EXISTING;
import static org.assertj.core.api.Assertions.assertThat;

import io.camus.core.destination.PartitionId;
import io.camus.core.layout.TopicLayout;
import io.camus.etl.model.AuditCount;
import io.camus.etl.model.ClusterSnapshot;
import io.camus.etl.model.Commit;
import io.camus.etl.model.CommitDetails;
import io.camus.etl.model.Completeness;
import io.camus.etl.model.CoveredRange;
import io.camus.etl.model.Position;
import io.camus.etl.model.RecordCounts;
import io.camus.etl.model.Retention;
import io.camus.etl.model.TopicState;
import io.camus.etl.run.commit.CommitHistory;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.ZoneId;
import java.time.ZonedDateTime;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.LongStream;
import org.jsoup.nodes.Document;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A made-up day of a job, in which one topic falls behind. Its picture, target/status.png, is the README's. */
class StatusPageTest {
    private static final ZonedDateTime NOW = ZonedDateTime.of(2026, 3, 10, 15, 24, 0, 0, ZoneId.of("UTC"));
    private static final long MINUTE = 60_000;
    private static final long HOUR = 60 * MINUTE;
    private static final long END = NOW.toInstant().toEpochMilli() - 4 * MINUTE;
    private static final int RUNS = 64;
    private static final Map<String, Integer> RATES =
            new TreeMap<>(Map.of("clicks", 90_000, "orders", 2_400, "page_views", 210_000, "payments", 1_900));

    private static StatusInputs day() {
        Random random = new Random(1);
        List<CommitHistory.Entry> entries = new ArrayList<>();
        Map<String, Long> lag = new HashMap<>();
        for (int run = 0; run < RUNS; run++) {
            long time = END - (RUNS - 1 - run) * 20L * MINUTE;
            List<CoveredRange> ranges = new ArrayList<>();
            List<AuditCount> audit = new ArrayList<>();
            SortedMap<String, TopicState> topics = new TreeMap<>();
            SortedMap<String, Completeness> complete = new TreeMap<>();
            for (Map.Entry<String, Integer> rate : RATES.entrySet()) {
                String topic = rate.getKey();
                long arrived = (long) (rate.getValue() * (1 - 0.6 * Math.sin(run / 11.0) + random.nextDouble() / 6));
                boolean stuck = topic.equals("clicks") && run >= RUNS - 13;
                long written = stuck ? 0 : arrived;
                lag.put(topic, stuck ? lag.getOrDefault(topic, 0L) + arrived : arrived / 8);
                ranges.add(new CoveredRange(
                        new PartitionId(topic, 0), 0, written, RecordCounts.of(written, written * 310)));
                ranges.removeIf(range -> range.end() == 0);
                long start = time - 20 * MINUTE;
                audit.add(new AuditCount(topic, start, time, "", "", written, start, time - 1));
                topics.put(topic, new TopicState("", new TreeMap<>(Map.of(0, Position.at(0)))));
                long through = stuck ? END - 260 * MINUTE : (time - 10 * MINUTE) / HOUR * HOUR;
                complete.put(
                        topic,
                        new Completeness(
                                through,
                                0,
                                0,
                                "",
                                TopicLayout.NONE,
                                List.of(),
                                List.of(),
                                List.of(),
                                Map.of(),
                                topic.equals("orders") ? 41 : 0));
            }
            entries.add(new CommitHistory.Entry(
                    new Commit(
                            900 + run,
                            "",
                            "",
                            Commit.Kind.LOAD,
                            time,
                            "",
                            "",
                            Map.of(),
                            "",
                            topics,
                            complete,
                            List.of(),
                            List.of(),
                            List.of()),
                    new CommitDetails(List.of(), ranges, List.of(), audit).withLag(Map.copyOf(lag))));
        }
        SortedMap<String, ClusterSnapshot.Topic> logs = new TreeMap<>();
        Map<PartitionId, Long> oldest = new HashMap<>();
        Map<String, Retention> retention = new HashMap<>();
        lag.forEach((topic, left) -> {
            logs.put(
                    topic,
                    new ClusterSnapshot.Topic(
                            "", 1, new TreeMap<>(Map.of(0, new ClusterSnapshot.Log(1, "", 0, 0, left, left)))));
            oldest.put(new PartitionId(topic, 0), END - (topic.equals("clicks") ? 260 : 2) * MINUTE);
            retention.put(topic, new Retention((topic.equals("clicks") ? 6 : 168) * HOUR, -1));
        });
        Commit last = entries.get(RUNS - 1).commit();
        return new StatusInputs(
                last,
                entries,
                Set.of(),
                Map.of("payments", 3L),
                Optional.of(new Backlog(last, new ClusterSnapshot("", logs, List.of()), oldest, retention)),
                List.of());
    }

    @Test
    void aBrowserPaintsThePlotsAndTheMap(@TempDir Path directory) throws Exception {
        Status status = day().status("/data/topics", topic -> true, NOW);
        Path page = Files.writeString(directory.resolve("status.html"), StatusPage.of(status, NOW.getZone()));

        Browser browser = Browser.open(page, directory);
        Files.copy(browser.screenshot(), Path.of("target/status.png"), REPLACE_EXISTING);

        Document shown = browser.document();
        assertThat(shown.select("#verdict").text()).isEqualTo("2 topics to look at");
        assertThat(shown.select("#topics tr.bad").text())
                .contains("clicks", "4h 24m", "2026-03-10 11:00", "DANGER, 1h 36m left");
        assertThat(shown.select("#throughput .bars i")).hasSize(RUNS);
        assertThat(shown.select("#lag .bars i")).hasSize(RUNS);
        assertThat(shown.select("#hours tbody tr").stream()
                        .map(row -> row.select(".open").size()))
                .containsExactly(5, 1, 1, 1);
        assertThat(shown.select("#hours td.partial")).hasSize(3 * RATES.size());
        assertThat(browser.pixels(0x3572c6)).as("throughput").isGreaterThan(5000);
        assertThat(browser.pixels(0x8a5cc2)).as("lag").isGreaterThan(2000);
        assertThat(browser.pixels(0x4db78e)).as("full, complete hours").isGreaterThan(5000);
    }

    @Test
    void hoursAreThoseOfTheJobsZoneAndLoseNoRecord() {
        Status status = day().status("", "orders"::equals, NOW.withZoneSameInstant(ZoneId.of("Asia/Kolkata")));
        Status.Hours hours = status.topics().get(0).hours();

        assertThat(hours.recent()).allMatch(hour -> hour.start() % HOUR == 30 * MINUTE);
        assertThat(hours.earlier()
                        + hours.recent().stream()
                                .mapToLong(Status.Hour::records)
                                .sum()
                        + hours.later())
                .isEqualTo(status.runs().stream().mapToLong(Status.Run::written).sum());
    }

    @Test
    void aBriefCountFitsItsCell() {
        assertThat(LongStream.of(7, 999, 1000, 3636, 14_544, 999_999, 1_250_000).mapToObj(StatusCells::brief))
                .containsExactly("7", "999", "1K", "3.6K", "14K", "999K", "1.2M");
    }
}
