package io.camus.bench;

import io.camus.core.ledger.Staging;
import io.camus.core.storage.LocalStorage;
import io.camus.core.storage.Parallel;
import io.camus.core.storage.Storage;
import io.camus.etl.commit.Harvest;
import io.camus.etl.commit.LoadLedger;
import io.camus.etl.commit.Transaction;
import io.camus.etl.complete.Completion;
import io.camus.etl.model.AuditCount;
import io.camus.etl.model.Change;
import io.camus.etl.model.Commit;
import io.camus.etl.model.Counts;
import io.camus.etl.model.Covered;
import io.camus.etl.model.Details;
import io.camus.etl.model.PartitionId;
import io.camus.etl.model.Plan;
import io.camus.etl.model.Position;
import io.camus.etl.model.Pulled;
import io.camus.etl.model.Range;
import io.camus.etl.model.Snapshot;
import io.camus.etl.model.StagedFile;
import io.camus.etl.model.TopicState;
import io.camus.etl.plan.Allocation;
import io.camus.etl.plan.Setup;
import io.camus.etl.publish.Publication;
import io.camus.etl.settings.JobSettings;
import io.camus.etl.settings.Layout;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.UUID;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.mapred.JobConf;

/** The driver's own code on local disk, in this process. Kafka and the tasks are made up. */
final class Simulation {
    /** What a run's steps took, in seconds. The commit includes publishing the files, and tidying up. */
    record Times(double plan, double commit) {}

    private static final int RECORDS = 10;

    private final Configuration conf = new JobConf();
    private final Storage storage = new LocalStorage();
    private final Layout layout;
    private final Transaction.Store store;

    /** A job with the directories that {@link Stage#camus} gives it. */
    Simulation(Path directory) {
        conf.set("etl.destination.path", directory.resolve("data").toString());
        conf.set("etl.execution.base.path", directory.resolve("exec").toString());
        conf.set("etl.execution.history.path", directory.resolve("history").toString());
        conf.set("etl.default.timezone", "UTC");
        layout = Layout.of(conf);
        store = new Transaction.Store(
                storage,
                new LoadLedger(storage, layout.ledger()),
                new Staging(storage, layout.base(), layout.ledger()),
                layout.destination().toUri().getPath(),
                Map.of(),
                new Parallel(16),
                retainedCommits(),
                (commit, details) -> {});
    }

    int retainedCommits() {
        return JobSettings.RETAINED_COMMITS.from(conf);
    }

    /** Repeats the newest commit, with nothing changed but when each partition was pulled, up to a number. */
    void ageTo(long number) throws IOException {
        for (long next = store.ledger().last().number() + 1; next <= number; next++) {
            Transaction transaction = begin();
            SortedMap<String, TopicState> topics =
                    new TreeMap<>(transaction.base().topics());
            topics.replaceAll((name, topic) -> {
                SortedMap<Integer, Position> later = new TreeMap<>(topic.partitions());
                later.replaceAll(
                        (partition, at) -> new Position(at.next(), at.epoch(), at.recordBytes(), at.pulledAt() + 1));
                return new TopicState(topic.id(), later);
            });
            Details none = new Details(List.of(), List.of(), List.of(), List.of());
            transaction.commit(
                    new Change(Commit.Kind.LOAD, transaction.base().clusterId(), topics, none),
                    System.currentTimeMillis());
        }
        if (store.ledger().last().number() != number) {
            throw new IllegalStateException("The ledger did not reach commit " + number);
        }
    }

    /** One run that finds ten more records in each partition, and publishes an empty file for each. */
    Times run(int topics, int partitionsEach) throws IOException {
        Snapshot snapshot =
                snapshot(topics, partitionsEach, (store.ledger().last().number() + 1) * RECORDS);
        Instant now = Instant.now();
        long began = System.nanoTime();
        Transaction transaction = begin();
        Plan plan = Setup.planner(conf, now.toEpochMilli()).plan(transaction.base(), snapshot, Map.of());
        List<List<Range>> tasks = Allocation.of(plan, snapshot, conf);
        long planned = System.nanoTime();
        List<Pulled> pulled = pull(tasks, transaction, now.toEpochMilli());
        long staged = System.nanoTime();
        Change change = new Completion(storage, layout, conf, System.err::println)
                .apply(
                        transaction.base(),
                        Harvest.of(plan, pulled, now.toEpochMilli()).change(),
                        snapshot,
                        now,
                        counts -> false,
                        offsets -> Map.of());
        Publication publication = transaction.commit(change, now.toEpochMilli()).publication();
        long committed = System.nanoTime();
        if (publication.placed() != topics * partitionsEach) {
            throw new IllegalStateException("Only " + publication.placed() + " files were published");
        }
        return new Times((planned - began) / 1e9, (committed - staged) / 1e9);
    }

    private Transaction begin() throws IOException {
        return Transaction.begin(store, UUID.randomUUID().toString());
    }

    private static Snapshot snapshot(int topics, int partitionsEach, long end) {
        SortedMap<Integer, Snapshot.Log> logs = new TreeMap<>();
        for (int partition = 0; partition < partitionsEach; partition++) {
            logs.put(partition, new Snapshot.Log(1, "127.0.0.1:9092", 0, 0, end, end));
        }
        SortedMap<String, Snapshot.Topic> all = new TreeMap<>();
        for (int topic = 0; topic < topics; topic++) {
            all.put("topic_" + topic, new Snapshot.Topic("id" + topic, partitionsEach, logs));
        }
        return new Snapshot("simulated", all, List.of());
    }

    private List<Pulled> pull(List<List<Range>> tasks, Transaction transaction, long now) throws IOException {
        Path staging = Files.createDirectories(
                Path.of(transaction.stagingDirectory().toUri().getPath()));
        long audited = now - now % 600_000;
        List<Pulled> pulled = new ArrayList<>();
        for (Range range : tasks.stream().flatMap(List::stream).toList()) {
            PartitionId id = range.partition();
            String name = id.topic() + "." + id.partition() + "." + range.end() + ".avro";
            StagedFile file = new StagedFile(
                    StagedFile.Kind.DATA,
                    id,
                    range.start(),
                    range.end(),
                    "file:" + Files.createFile(staging.resolve(name)),
                    layout.destination() + "/" + id.topic() + "/hourly/" + name,
                    ".avro",
                    0,
                    RECORDS,
                    "00000000");
            pulled.add(new Pulled(
                    new Covered(id, range.start(), range.end(), Counts.of(RECORDS, 2000)),
                    0,
                    0,
                    List.of(file),
                    List.of(new AuditCount(
                            id.topic(), audited, audited + 600_000, "server", "service", RECORDS, now, now)),
                    "",
                    List.of()));
        }
        return pulled;
    }
}
