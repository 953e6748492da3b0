package io.camus.etl.observe.status;

import io.camus.core.cli.Table;
import java.math.RoundingMode;
import java.text.NumberFormat;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneId;
import java.time.format.DateTimeFormatter;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** The cells of the status tables, which the text and the page share. A count is a {@link Long}. */
record StatusCells(ZoneId zone) {
    static final List<String> TOPIC_HEADINGS = List.of(
            "topic", "lag", "behind", "complete through", "retention", "quarantined", "gaps", "late", "last loaded");
    static final List<String> RUN_HEADINGS =
            List.of("commit", "time", "kind", "written", "quarantined", "skipped", "size", "lag left");

    static final String UNKNOWN = "-";
    private static final int LAST_RUNS = 5;

    List<Object> cells(Status.Topic topic) {
        Long behind = topic.lag().millis();
        Long lag = topic.lag().records();
        return List.of(
                topic.topic(),
                lag == null ? UNKNOWN : topic.lag().live() ? lag : figure(lag) + "*",
                behind == null ? UNKNOWN : span(behind),
                time(topic.completeThrough()),
                retention(topic.retention()),
                topic.quarantined(),
                (long) topic.gaps().size(),
                topic.late(),
                topic.runs().isEmpty()
                        ? UNKNOWN
                        : time(topic.runs().get(topic.runs().size() - 1).time()));
    }

    /** The newest first. */
    List<List<Object>> lastRuns(Status status) {
        return status.runs().stream()
                .sorted((one, other) -> Long.compare(other.commit(), one.commit()))
                .limit(LAST_RUNS)
                .map(run -> List.<Object>of(
                        run.commit(),
                        time(run.time()),
                        run.kind().name().toLowerCase(Locale.ROOT),
                        run.written(),
                        run.quarantined(),
                        run.skipped(),
                        new Table.Bytes(run.bytes()),
                        run.lag() == null ? UNKNOWN : run.lag()))
                .toList();
    }

    /** Explains the star on a lag; empty if there is none. */
    static String footnote(Status status) {
        return status.topics().stream()
                        .anyMatch(topic -> !topic.lag().live() && topic.lag().records() != null)
                ? "* As the last run left it. Kafka did not tell what has arrived since."
                : "";
    }

    static String lastCommit(Status status) {
        return status.runs().isEmpty()
                ? "No run has committed yet."
                : "The last commit was %s ago."
                        .formatted(span(Math.max(
                                0,
                                status.time()
                                        - status.runs()
                                                .get(status.runs().size() - 1)
                                                .time())));
    }

    private static String retention(Status.Expiry expiry) {
        Long millis = expiry.millisLeft();
        String left = millis == null ? "" : ", " + span(millis) + " left";
        return switch (expiry.risk()) {
            case SAFE -> "safe" + left;
            case UNKNOWN -> UNKNOWN;
            case DANGER -> "DANGER" + left;
            case LOSING -> "LOSING";
        };
    }

    String time(@Nullable Long millis) {
        return millis == null ? UNKNOWN : time(millis, "uuuu-MM-dd HH:mm");
    }

    String time(long millis, String pattern) {
        return DateTimeFormatter.ofPattern(pattern, Locale.US)
                .format(Instant.ofEpochMilli(millis).atZone(zone));
    }

    static String span(long millis) {
        Duration span = Duration.ofMillis(millis);
        if (span.toDays() > 0) {
            return span.toDays() + "d " + span.toHoursPart() + "h";
        }
        if (span.toHours() > 0) {
            return span.toHours() + "h " + span.toMinutesPart() + "m";
        }
        return span.toMinutes() > 0 ? span.toMinutes() + "m" : span.toSeconds() + "s";
    }

    static String figure(long count) {
        return String.format(Locale.ROOT, "%,d", count);
    }

    /** A count in at most four characters, such as 3.6K. */
    static String brief(long count) {
        NumberFormat format = NumberFormat.getCompactNumberInstance(Locale.US, NumberFormat.Style.SHORT);
        format.setMaximumFractionDigits(Long.toString(count).length() % 3 == 1 ? 1 : 0);
        format.setRoundingMode(RoundingMode.DOWN);
        return format.format(count);
    }
}
