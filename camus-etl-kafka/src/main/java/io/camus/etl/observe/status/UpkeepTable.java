package io.camus.etl.observe.status;

import io.camus.core.ExitCode;
import io.camus.core.cli.Table;
import io.camus.core.note.UpkeepNote;
import io.camus.etl.observe.upkeep.TopicUpkeep;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** The table of the last sweeps or of the last cleans, which the text and the page share. */
record UpkeepTable(String id, String title, List<String> headings, List<List<Object>> rows) {
    /** Those that have a row. */
    static List<UpkeepTable> of(Status status, StatusCells words) {
        List<List<Object>> sweeps = new ArrayList<>();
        List<List<Object>> cleans = new ArrayList<>();
        for (Status.Topic topic : status.topics()) {
            TopicUpkeep upkeep = topic.upkeep();
            if (upkeep != null) {
                upkeep.sweeps()
                        .forEach(sweep -> sweeps.add(row(
                                topic,
                                sweep,
                                words,
                                sweep.newestFolder().isEmpty() ? StatusCells.UNKNOWN : sweep.newestFolder(),
                                sweep.merged().folders(),
                                sweep.merged().files(),
                                sweep.merged().records(),
                                sweep.merged().duplicates())));
                upkeep.cleans()
                        .forEach(clean -> cleans.add(row(
                                topic,
                                clean,
                                words,
                                clean.deleted().files(),
                                new Table.Bytes(clean.deleted().bytes()),
                                clean.expired().files(),
                                new Table.Bytes(clean.expired().bytes()))));
            }
        }
        return Stream.of(
                        new UpkeepTable(
                                "sweeps",
                                "Last sweeps",
                                List.of(
                                        "topic",
                                        "into",
                                        "last swept",
                                        "result",
                                        "newest folder",
                                        "folders",
                                        "files merged",
                                        "records",
                                        "duplicates"),
                                sweeps),
                        new UpkeepTable(
                                "cleans",
                                "Last cleans",
                                List.of(
                                        "topic",
                                        "source",
                                        "last cleaned",
                                        "result",
                                        "files deleted",
                                        "size",
                                        "swept files expired",
                                        "size"),
                                cleans))
                .filter(table -> !table.rows().isEmpty())
                .toList();
    }

    private static List<Object> row(Status.Topic topic, UpkeepNote.Entry entry, StatusCells words, Object... more) {
        List<Object> cells = new ArrayList<>(List.of(
                topic.topic(),
                entry.directory(),
                words.time(entry.outcome().time()),
                result(entry.outcome().exitCode())));
        cells.addAll(List.of(more));
        return cells;
    }

    private static String result(int exitCode) {
        if (exitCode == ExitCode.OK.status()) {
            return "ok";
        }
        return exitCode == ExitCode.ATTENTION.status() ? "ATTENTION" : "FAILED";
    }
}
