package io.camus.etl.observe.status;

import io.camus.core.cli.Table;
import io.camus.etl.observe.report.TroubleMessages;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;

/** A status for a terminal. */
public final class StatusText {
    private StatusText() {}

    public static String of(Status status, ZoneId zone) {
        StatusCells words = new StatusCells(zone);
        List<String> parts = new ArrayList<>();
        parts.add("At %s (%s). %s".formatted(words.time(status.time()), zone.getId(), StatusCells.lastCommit(status)));
        parts.add(
                status.topics().isEmpty()
                        ? "No topic has offsets or matches."
                        : table(
                                StatusCells.TOPIC_HEADINGS,
                                status.topics().stream().map(words::cells).toList()));
        parts.add(StatusCells.footnote(status));
        parts.add(status.runs().isEmpty() ? "" : table(StatusCells.RUN_HEADINGS, words.lastRuns(status)));
        UpkeepTable.of(status, words).forEach(upkeep -> parts.add(table(upkeep.headings(), upkeep.rows())));
        parts.add(status.topics().stream()
                .flatMap(topic -> topic.concerns().stream().map(concern -> topic.topic() + ": " + concern))
                .map(line -> line.replaceAll("\\p{Cc}", "?"))
                .collect(Collectors.joining("\n")));
        parts.add(String.join("\n", TroubleMessages.waits(status.waiting())));
        parts.removeIf(String::isEmpty);
        return String.join("\n\n", parts);
    }

    private static String table(List<String> headings, List<List<Object>> rows) {
        Table table = new Table(headings.toArray(String[]::new));
        rows.forEach(row -> table.add(row.toArray()));
        return table.toString();
    }
}
