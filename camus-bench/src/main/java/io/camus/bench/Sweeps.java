package io.camus.bench;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;

/** Dropping the duplicates of a day of hourly Avro files: the sweeper beside Spark. */
final class Sweeps {
    private static final String TASK = "Dedup of 10%";

    private Sweeps() {}

    static List<Contest.Contender> contenders(Stage stage) throws IOException, InterruptedException {
        Workload workload = Workload.of(Workload.Shape.REPEATED, stage.events);
        String topic = stage.topic(workload);
        Path loaded = stage.work.resolve("hourly");
        Stage.empty(loaded);
        Contest.measure(stage.camus("run", topic, loaded, Loads.SNAPPY), loaded);
        Path source = loaded.resolve("data");
        return List.of(
                new Contest.Contender(
                        Loads.CAMUS,
                        TASK,
                        workload.distinct(),
                        "data",
                        dir -> stage.camus(
                                "sweep",
                                topic,
                                dir,
                                "camus.sweeper.source.dir=" + source,
                                "camus.sweeper.dest.dir=" + dir.resolve("data"),
                                "camus.sweeper.dest.subdir=daily",
                                "camus.sweeper.key.fields=id")),
                new Contest.Contender(
                        Loads.SPARK,
                        TASK,
                        workload.distinct(),
                        "data",
                        dir -> stage.spark("SparkDedup", source.resolve(topic).resolve("hourly"))));
    }

    static String run(Stage stage) throws IOException, InterruptedException {
        Contest contest = Contest.run(stage, contenders(stage));
        return contest.table() + "\n"
                + new Targets().atLeast("Dedup: Spark's CPU over ours", Loads.ratio(contest, TASK, Loads.SPARK), 1);
    }
}
