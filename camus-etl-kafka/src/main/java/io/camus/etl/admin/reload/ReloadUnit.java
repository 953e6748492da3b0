package io.camus.etl.admin.reload;

import io.camus.core.destination.StagedFile;
import io.camus.etl.model.AuditCount;
import io.camus.etl.model.CoveredRange;
import io.camus.etl.model.TimeSpan;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * What can only be reloaded whole: a committed range with all its files, or several whose records a replay or a second load
 * has mixed. It changes only while {@link TopicHistory} builds it.
 */
public final class ReloadUnit {
    private final List<CoveredRange> ranges = new ArrayList<>(1);
    private final List<StagedFile> files = new ArrayList<>(1);
    private final List<AuditCount> audit = new ArrayList<>(1);
    private final List<TimeSpan> unwritten = new ArrayList<>(0);
    private long firstCommitted;
    private long lastCommit;
    private Optional<String> loss = Optional.empty();

    ReloadUnit(long commit, long time) {
        this.lastCommit = commit;
        this.firstCommitted = time;
    }

    void add(CoveredRange range) {
        ranges.add(range);
        add(range.audit(), range.unwritten());
    }

    void add(List<AuditCount> written, List<TimeSpan> others) {
        audit.addAll(written);
        unwritten.addAll(others);
    }

    void absorb(ReloadUnit other) {
        ranges.addAll(other.ranges);
        files.addAll(other.files);
        add(other.audit, other.unwritten);
        firstCommitted = Math.min(firstCommitted, other.firstCommitted);
        lastCommit = Math.max(lastCommit, other.lastCommit);
        loss = loss.or(() -> other.loss);
    }

    /** It takes the place of units that were first committed at a time. */
    void succeed(long time) {
        firstCommitted = Math.min(firstCommitted, time);
    }

    void lose(String reason) {
        loss = loss.or(() -> Optional.of(reason));
    }

    List<StagedFile> mutableFiles() {
        return files;
    }

    public List<CoveredRange> ranges() {
        return Collections.unmodifiableList(ranges);
    }

    /** Its data and quarantine files, whether or not they are still there. */
    public List<StagedFile> files() {
        return Collections.unmodifiableList(files);
    }

    List<AuditCount> audit() {
        return AuditCount.aggregate(audit.stream());
    }

    /** The event times of all its records. */
    Stream<TimeSpan> times() {
        return Stream.concat(audit.stream().map(AuditCount::times), unwritten.stream());
    }

    /** When its records were first committed, in epoch milliseconds. */
    long firstCommitted() {
        return firstCommitted;
    }

    /** The earliest time at which the store may say that one of its files was swept. Its clock may differ from the committer's. */
    public long firstSweepable() {
        return firstCommitted - Duration.ofDays(1).toMillis();
    }

    /** The number of the last commit that gave it a file. */
    public long lastCommit() {
        return lastCommit;
    }

    /** Why its offsets no longer stand for its records, whatever Kafka has under them. */
    Optional<String> loss() {
        return loss;
    }
}
