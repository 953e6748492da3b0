package io.camus.example.life;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.Collection;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** Which markers may exist and which must, by the manual alone. Every event here is from a day that is long over. */
final class MarkerModel {
    /** Hours that have got records since a run last ended with an empty quarantine. */
    private final Set<Instant> waiting = new HashSet<>();

    private final Set<Instant> hours = new HashSet<>();
    private final Set<Instant> days = new HashSet<>();
    private boolean wasDrained;
    private Instant oldestKept = Instant.EPOCH;

    /** Kafka has deleted records before the first run, up to a time. */
    void expiredThrough(Instant time) {
        oldestKept = time.isAfter(oldestKept) ? time : oldestKept;
    }

    void loaded(List<ExpectedPlaces.Copy> copies) {
        copies.stream()
                .map(copy -> copy.event().hour())
                .filter(hour -> hour.isAfter(oldestKept))
                .forEach(waiting::add);
    }

    void ranWithEmptyQuarantine() {
        wasDrained = true;
        hours.addAll(waiting);
        waiting.clear();
    }

    /** What a reload did to the quarantine. */
    enum Quarantine {
        EMPTY,
        /** It has records, but the reload rejected none. */
        AS_BEFORE,
        FILLED
    }

    /** A reload has taken the markers off the hours that lost or got a file. One that is empty or partly cleaned gets one only if it had one. */
    void reloaded(Set<Instant> touched, Set<Instant> wholeHours, Quarantine quarantine) {
        for (Instant hour : touched) {
            boolean wasMarked = hours.remove(hour);
            waiting.remove(hour);
            if (hour.isAfter(oldestKept) && (wasMarked || wholeHours.contains(hour))) {
                boolean isComplete = switch (quarantine) {
                    case EMPTY -> wasDrained;
                    case AS_BEFORE -> wasMarked;
                    case FILLED -> false;
                };
                (isComplete ? hours : waiting).add(hour);
            }
        }
    }

    /** These days have expired, or a reload has changed their sources. */
    void unmarked(Collection<Instant> sweptDays) {
        days.removeAll(sweptDays);
    }

    /** A sweep has ended with all of these days' files absorbed. */
    void swept(Collection<Instant> sweptDays) {
        sweptDays.stream()
                .filter(day -> wasDrained
                        && day.isAfter(oldestKept)
                        && waiting.stream()
                                .noneMatch(hour ->
                                        hour.truncatedTo(ChronoUnit.DAYS).equals(day)))
                .forEach(days::add);
    }

    /** The cleaner takes an hour's marker with its last file. */
    void cleaned(Set<Instant> hoursLeft) {
        hours.retainAll(hoursLeft);
    }

    void check(Set<Instant> markedHours, Set<Instant> markedDays, Instant lastDayEnd) {
        assertThat(markedHours.stream().filter(hour -> hour.isBefore(lastDayEnd)))
                .as("marked hours")
                .containsExactlyInAnyOrderElementsOf(hours);
        assertThat(wasDrained || markedHours.isEmpty())
                .as("no marker before a run has drained the topic")
                .isTrue();
        assertThat(markedDays).as("marked days").containsExactlyInAnyOrderElementsOf(days);
    }
}
