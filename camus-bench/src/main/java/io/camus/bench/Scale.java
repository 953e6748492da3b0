package io.camus.bench;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import org.apache.commons.io.FileUtils;

/** How a run's cost follows the partitions, the records, their skew and the age of the ledger. */
final class Scale {
    private static final String IDLE = "idle";
    private static final String BARE = "list offsets";
    private static final int FEW = 1000;
    private static final int OLD = 10_000;
    /** What counts as the same, given the noise between runs. */
    private static final double SAME = 1.1;

    private final Stage stage;
    private final SmallTopics small;

    Scale(Stage stage) {
        this.stage = stage;
        this.small = new SmallTopics(stage);
    }

    String run(String part) throws IOException, InterruptedException {
        return switch (part) {
            case "scale-start" -> start();
            case "scale-volume" -> volume();
            case "scale-ledger" -> ledger();
            case "scale-hdfs" -> NameNodeCalls.run(stage, small);
            // Thousands of partitions keep the broker busy, so they come last.
            default -> String.join("\n", volume(), ledger(), NameNodeCalls.run(stage, small), start());
        };
    }

    private String start() throws IOException, InterruptedException {
        String topic = fewRecords();
        Simulation job = loadedOnce();
        Contest.Contender idle = idle(IDLE, job, job.retainedCommits());
        Contest.Contender floor = new Contest.Contender(
                BARE, IDLE, 0, "data", directory -> stage.bare("ListOffsets", stage.kafka.brokers(), topic));
        Contest.Contender thousand = partitions(1000);
        Contest few = Contest.run(stage, List.of(idle, floor, thousand));
        Contest.Contender more = partitions(5000);
        Contest many = Contest.run(stage, List.of(more));
        return few.table() + many.table().lines().skip(2).findFirst().orElseThrow() + "\n\n"
                + new Targets()
                        .atMost("Idle run: time over a JVM's that lists offsets", wall(few, idle) / wall(few, floor), 2)
                        .atMost("1,000 partitions: time over an idle run's", wall(few, thousand) / wall(few, idle), 6)
                        .atMost("5,000 partitions: time over that of 1,000", wall(many, more) / wall(few, thousand), 5);
    }

    private Contest.Contender partitions(int count) throws IOException, InterruptedException {
        return load(
                String.format(Locale.ROOT, "%,d partitions", count),
                small.whitelist(count),
                (long) count * SmallTopics.RECORDS_EACH);
    }

    private String volume() throws IOException, InterruptedException {
        Contest.Contender tenth = load("a tenth of the records", Workload.Shape.AVRO, stage.events / 10);
        Contest.Contender even = load("even spread", Workload.Shape.AVRO, stage.events);
        Contest.Contender skewed = load("90% in one partition", Workload.Shape.SKEWED, stage.events);
        Contest contest = Contest.run(stage, List.of(tenth, even, skewed));
        return contest.table() + "\n"
                + new Targets()
                        .atMost("Skew: time over an even spread's", wall(contest, skewed) / wall(contest, even), 1.2)
                        .atMost("Ten times the records: time", wall(contest, even) / wall(contest, tenth), 11)
                        .atMost(
                                "Ten times the records: peak memory",
                                usage(contest, even).peakMegabytes()
                                        / usage(contest, tenth).peakMegabytes(),
                                SAME);
    }

    private String ledger() throws IOException, InterruptedException {
        Simulation job = loadedOnce();
        Contest.Contender young = idle("idle, ledger just full", job, job.retainedCommits());
        long youngBytes = ledgerBytes();
        Contest.Contender old = idle("idle after 10,000 runs", job, OLD);
        long oldBytes = ledgerBytes();
        Contest contest = Contest.run(stage, List.of(young, old));
        Simulation.Times wide = fiftyThousand();
        return contest.table() + "\n"
                + new Targets()
                        .atMost(
                                "After 10,000 runs: size over a ledger's that is just full",
                                (double) oldBytes / youngBytes,
                                SAME)
                        .atMost(
                                "After 10,000 runs: time of an idle run over the same",
                                wall(contest, old) / wall(contest, young),
                                SAME)
                        .atMost("50,000 partitions: seconds to plan", wide.plan(), 2)
                        .atMost("50,000 partitions: seconds to commit, and publish a file of each", wide.commit(), 5);
    }

    /** The median run, of a job that has made one before. */
    private Simulation.Times fiftyThousand() throws IOException {
        Path directory = stage.work.resolve("simulated");
        Simulation job = new Simulation(directory);
        job.run(500, 100);
        List<Simulation.Times> runs = new ArrayList<>();
        for (int round = 0; round < stage.rounds; round++) {
            runs.add(job.run(500, 100));
        }
        Stage.empty(directory);
        runs.sort(Comparator.comparingDouble(times -> times.plan() + times.commit()));
        return runs.get(runs.size() / 2);
    }

    private String fewRecords() {
        return stage.topic(Workload.of(Workload.Shape.AVRO, FEW));
    }

    /** A real run, in the directory in which contenders run, since its ledger names the destination. */
    private Simulation loadedOnce() throws IOException, InterruptedException {
        Stage.empty(home());
        Contest.measure(stage.camus("run", fewRecords(), home()), home());
        return new Simulation(home());
    }

    /** A run that finds nothing new, on a copy of what the job has after so many commits. */
    private Contest.Contender idle(String task, Simulation job, int commits) throws IOException {
        job.ageTo(commits);
        Path saved = stage.work.resolve("after-" + commits);
        Stage.empty(saved);
        FileUtils.copyDirectory(home().toFile(), saved.toFile());
        return new Contest.Contender(Loads.CAMUS, task, FEW, "data", directory -> {
            FileUtils.copyDirectory(saved.toFile(), directory.toFile());
            List<String> command = stage.camus("run", fewRecords(), directory);
            // This one does what has come due meanwhile, so that the measured one is idle.
            Contest.measure(command, directory);
            return command;
        });
    }

    private long ledgerBytes() {
        return FileUtils.sizeOfDirectory(home().resolve("history").toFile());
    }

    private Path home() {
        return stage.work.resolve("contender");
    }

    private Contest.Contender load(String task, Workload.Shape shape, int records) {
        return load(task, stage.topic(Workload.of(shape, records)), records);
    }

    private Contest.Contender load(String task, String whitelist, long records) {
        return new Contest.Contender(
                Loads.CAMUS,
                task,
                records,
                "data",
                directory -> stage.camus("run", whitelist, directory, Loads.SNAPPY));
    }

    private static Contest.Usage usage(Contest contest, Contest.Contender contender) {
        return contest.of(contender.task(), contender.name());
    }

    private static double wall(Contest contest, Contest.Contender contender) {
        return usage(contest, contender).wallSeconds();
    }
}
