package io.camus.etl.observe.status;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import com.github.mustachejava.DefaultMustacheFactory;
import io.camus.core.cli.Table;
import io.camus.etl.model.Commit;
import io.camus.etl.observe.report.TroubleMessages;
import java.io.IOException;
import java.io.InputStreamReader;
import java.io.Reader;
import java.io.StringWriter;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** A status as one page, which has no script and fetches nothing. The template escapes every value. */
public final class StatusPage {
    private static final String TEMPLATE = "status.html";

    record Row(String style, List<String> cells) {}

    record Section(String id, String title, List<String> headings, List<Row> rows) {}

    private StatusPage() {}

    public static String of(Status status, ZoneId zone) throws IOException {
        try (Reader template =
                new InputStreamReader(requireNonNull(StatusPage.class.getResourceAsStream(TEMPLATE)), UTF_8)) {
            return new DefaultMustacheFactory()
                    .compile(template, TEMPLATE)
                    .execute(new StringWriter(), values(status, new StatusCells(zone)))
                    .toString();
        }
    }

    private static Map<String, Object> values(Status status, StatusCells words) {
        List<Status.Topic> troubled = status.topics().stream()
                .filter(topic -> !topic.concerns().isEmpty())
                .toList();
        List<Status.Run> loads = status.runs().stream()
                .filter(run -> run.kind() == Commit.Kind.LOAD && run.lag() != null)
                .toList();
        Map<String, Object> values = new HashMap<>();
        values.put("destination", status.destination());
        values.put("time", words.time(status.time()) + " " + words.zone().getId());
        values.put("lastCommit", StatusCells.lastCommit(status));
        values.put("well", troubled.isEmpty() && status.problems().isEmpty() && status.commit() > 0);
        values.put("verdict", verdict(status, troubled.size()));
        values.put("problems", status.problems());
        values.put("troubled", troubled);
        values.put("waiting", TroubleMessages.waits(status.waiting()));
        values.put("topicHeadings", StatusCells.TOPIC_HEADINGS);
        values.put(
                "topics",
                status.topics().stream()
                        .map(topic -> row(style(topic), words.cells(topic)))
                        .toList());
        values.put("footnote", StatusCells.footnote(status));
        values.put(
                "plots",
                List.of(
                        RunPlot.of("throughput", "Records written per run", loads, Status.Run::written, words),
                        RunPlot.of(
                                "lag",
                                "Lag left by each run",
                                loads,
                                run -> requireNonNullElse(run.lag(), 0L),
                                words)));
        values.put("map", HourHeatMap.of(status.topics(), words));
        List<Section> sections = new ArrayList<>(
                List.of(section("runs", "Last runs", StatusCells.RUN_HEADINGS, words.lastRuns(status))));
        UpkeepTable.of(status, words)
                .forEach(table -> sections.add(section(table.id(), table.title(), table.headings(), table.rows())));
        values.put("sections", sections);
        return values;
    }

    private static String verdict(Status status, int troubled) {
        if (!status.problems().isEmpty()) {
            return "Not all could be read";
        }
        if (troubled > 0) {
            return Table.count(troubled, "topic") + " to look at";
        }
        if (status.commit() == 0) {
            return "Nothing is loaded yet";
        }
        // How far behind is too far depends on the schedule, which only the reader knows.
        long behind = status.topics().stream()
                .mapToLong(topic -> requireNonNullElse(topic.lag().millis(), 0L))
                .max()
                .orElse(0);
        return "No trouble found" + (behind == 0 ? "" : ", " + StatusCells.span(behind) + " behind");
    }

    private static String style(Status.Topic topic) {
        return switch (topic.retention().risk()) {
            case DANGER, LOSING -> "bad";
            case UNKNOWN -> topic.concerns().isEmpty() ? "unknown" : "warn";
            case SAFE -> topic.concerns().isEmpty() ? "well" : "warn";
        };
    }

    private static Section section(String id, String title, List<String> headings, List<List<Object>> rows) {
        return new Section(
                id, title, headings, rows.stream().map(cells -> row("", cells)).toList());
    }

    private static Row row(String style, List<Object> cells) {
        return new Row(
                style,
                cells.stream()
                        .map(cell -> cell instanceof Long count ? StatusCells.figure(count) : cell.toString())
                        .toList());
    }
}
