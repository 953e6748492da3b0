package io.camus.etl.observe.status;

import io.camus.core.cli.Table;
import io.camus.etl.model.Commit;
import io.camus.etl.model.Completeness;
import io.camus.etl.model.MarkerHold;
import io.camus.etl.model.PositionJump;
import io.camus.etl.observe.report.TroubleMessages;
import io.camus.etl.observe.status.Status.Expiry;
import io.camus.etl.observe.status.Status.Risk;
import io.camus.etl.observe.upkeep.TopicUpkeep;
import io.camus.etl.run.commit.CommitHistory;
import java.time.Duration;
import java.time.ZonedDateTime;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.SortedSet;
import java.util.TreeSet;
import java.util.function.Predicate;
import org.apache.commons.lang3.StringUtils;

/**
 * All that was read of a job, from which its status follows.
 *
 * @param published the numbers of the commits whose files are all in place
 * @param quarantined the records in each topic's quarantine
 * @param backlog empty if Kafka could not be asked
 */
record StatusInputs(
        Commit last,
        List<CommitHistory.Entry> history,
        Set<Long> published,
        Map<String, Long> quarantined,
        Optional<Backlog> backlog,
        Map<String, TopicUpkeep> upkeep,
        List<String> problems) {
    /** How long a gap stays a concern. It is counted for longer. */
    private static final long RECENT = Duration.ofDays(1).toMillis();

    private static final int GAPS_TOLD = 3;

    Status status(String destination, Predicate<String> wanted, ZonedDateTime now) {
        RunHistory past = new RunHistory(
                history,
                published,
                wanted,
                now.truncatedTo(ChronoUnit.HOURS).toInstant().toEpochMilli());
        SortedSet<String> names = new TreeSet<>(last.topics().keySet());
        names.addAll(quarantined.keySet());
        backlog.ifPresent(known -> {
            names.addAll(known.snapshot().topics().keySet());
            known.snapshot().unavailable().forEach(hold -> names.add(hold.topic()));
        });
        long time = now.toInstant().toEpochMilli();
        return new Status(
                time,
                destination,
                last.number(),
                problems,
                names.stream()
                        .filter(wanted)
                        .map(name -> topic(name, past, time))
                        .toList(),
                past.runs(),
                List.of());
    }

    private Status.Topic topic(String name, RunHistory past, long now) {
        Completeness complete = last.complete().getOrDefault(name, Completeness.NONE);
        Expiry expiry = backlog.map(known -> known.expiry(name, now)).orElse(Backlog.UNKNOWN);
        long bad = quarantined.getOrDefault(name, 0L);
        List<PositionJump> gaps = last.gaps().stream()
                .filter(jump -> jump.partition().topic().equals(name) && isGap(jump))
                .toList();

        List<String> concerns = new ArrayList<>();
        if (expiry.risk() == Risk.LOSING) {
            concerns.add("Kafka has deleted " + Table.count(expiry.expired(), "offset")
                    + " that no run loaded. Run the job now, before more go.");
        } else if (expiry.risk() == Risk.DANGER) {
            concerns.add("Records that wait have used over half of the retention. Run the job, or keep them longer.");
        }
        backlog.ifPresent(known -> concerns.addAll(known.concerns(name)));
        if (past.hasUnpublishedFiles(name)) {
            concerns.add("Files are committed but not yet in place. Unless a run is at work, run the job.");
        }
        if (bad > 0) {
            concerns.add("The quarantine holds " + Table.count(bad, "record")
                    + (complete.isHeldByQuarantine() ? ", and no further hour is complete until they are" : ", to be")
                    + " replayed or accepted. See: camus replay show");
        }
        backlog.map(known -> MarkerHold.of(name, last, known.snapshot()))
                .filter(MarkerHold.TRANSACTION::equals)
                .flatMap(TroubleMessages::markerHold)
                .map(StringUtils::capitalize)
                .ifPresent(concerns::add);
        List<PositionJump> recent =
                gaps.stream().filter(gap -> now - gap.time() < RECENT).toList();
        concerns.addAll(TroubleMessages.gaps(recent.subList(Math.max(0, recent.size() - GAPS_TOLD), recent.size())));
        if (recent.size() > GAPS_TOLD) {
            concerns.add("The last day had " + Table.count(recent.size(), "gap") + ". See: camus offsets");
        }
        TopicUpkeep ownUpkeep = upkeep.get(name);
        if (ownUpkeep != null) {
            concerns.addAll(ownUpkeep.concerns());
        }
        return new Status.Topic(
                name,
                backlog.flatMap(known -> known.lag(name, now)).orElseGet(() -> past.lag(name)),
                past.completeThrough(name).orElse(null),
                expiry,
                bad,
                gaps,
                complete.late(),
                concerns,
                past.runs(name),
                past.hours(name, complete.earliest()),
                ownUpkeep);
    }

    private static boolean isGap(PositionJump jump) {
        return switch (jump.reason()) {
            case IMPORTED -> false;
            case OPERATOR -> jump.to() > jump.from();
            case EXPIRED, RECREATED, TRUNCATED, SKIPPED_TO_END, UNACCOUNTED -> true;
        };
    }
}
