package io.camus.etl.load;

import com.linkedin.camus.coders.CamusWrapper;
import com.linkedin.camus.coders.Message;
import io.camus.etl.model.AuditCount;
import io.camus.etl.model.Counts;
import io.camus.etl.model.StagedFile;
import io.camus.etl.quarantine.RawRecord;
import io.camus.etl.quarantine.Rejection;
import java.io.IOException;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Gives each record of one range exactly one fate: a data file, the quarantine, or a named count.
 *
 * <p>After a {@link TopicHeldException} the record in hand has had none, and those before it can be {@link #finish
 * finished}. After any other failure the files are in doubt, and the range must be {@link #abandon abandoned}.
 */
public final class RangeLoader {
    /** What {@link #load} gives for a record that was not placed by its time. */
    public static final long NOT_PLACED = -1;

    private static final long END_OF_TIME =
            Instant.parse("9999-12-31T00:00:00Z").toEpochMilli();

    /** The outcome for all records that were loaded. */
    public record Loaded(Counts counts, List<StagedFile> files, List<AuditCount> audit, List<String> rejections) {}

    private final Decoding decoding;
    private final Buckets buckets;
    private final Rejects rejects;
    private final AuditTally audit;
    private final long oldestTime;
    private @Nullable Spill spill;
    private long written;
    private long tooOld;
    private long tombstones;
    private long untimed;
    private long bytes;

    RangeLoader(Decoding decoding, Buckets buckets, Rejects rejects, AuditTally audit, long oldestTime) {
        this.decoding = decoding;
        this.buckets = buckets;
        this.rejects = rejects;
        this.audit = audit;
        this.oldestTime = oldestTime;
    }

    /** Loads a record, and gives its event time or {@link #NOT_PLACED}. */
    public long load(RawRecord record) throws IOException, InterruptedException {
        long placed;
        try {
            placed = place(record);
        } catch (Refusal refusal) {
            rejects.add(record, refusal.rejection());
            placed = NOT_PLACED;
        }
        bytes += record.getPayload().length;
        return placed;
    }

    public void countTombstone() {
        tombstones++;
    }

    /** Quarantines a record without trying it. */
    public void keepQuarantined(RawRecord record, Rejection rejection) throws IOException {
        rejects.add(record, rejection);
    }

    private long place(RawRecord record) throws IOException, InterruptedException, Refusal {
        CamusWrapper<?> decoded = decoding.decode(record);
        long time = decoded.getTimestamp();
        boolean timed = time != CamusWrapper.NO_TIMESTAMP;
        if (!timed) {
            time = record.getTimestamp();
            CamusWrapper.stamp(decoded, time);
        }
        if (time < 0 || time >= END_OF_TIME) {
            throw new Refusal(
                    Rejection.Reason.BAD_TIME,
                    timed || time != Message.NO_TIMESTAMP
                            ? "its time, " + time + " ms, is not between the years 1970 and 9999"
                            : "it has neither a time of its own nor a Kafka timestamp");
        }
        if (time < oldestTime) {
            tooOld++;
            return NOT_PLACED;
        }
        buckets.pointAt(record, decoded, time);
        String bucket = buckets.bucket();
        if ((spill == null || !spill.holds(bucket)) && buckets.tryWrite(bucket, decoded, record.getPayload().length)) {
            countWritten(decoded, time, timed);
            return time;
        }
        if (spill == null) {
            spill = buckets.newSpill(record.partitionId());
        }
        spill.add(bucket, record, time);
        if (spill.isFull()) {
            drain();
        }
        return time;
    }

    private void countWritten(CamusWrapper<?> decoded, long time, boolean timed) {
        written++;
        untimed += timed ? 0 : 1;
        audit.add(time, decoded);
    }

    /** Writes the waiting records, one bucket after the other. They are decoded again, but keep their time and bucket. */
    private void drain() throws IOException, InterruptedException {
        if (spill == null) {
            return;
        }
        try (Spill waiting = spill) {
            spill = null;
            for (String bucket : waiting.buckets()) {
                buckets.closeAll();
                waiting.read(bucket, (record, time) -> {
                    try {
                        CamusWrapper<?> decoded = decoding.decode(record);
                        boolean timed = decoded.getTimestamp() != CamusWrapper.NO_TIMESTAMP;
                        CamusWrapper.stamp(decoded, time);
                        buckets.pointAt(record, decoded, time);
                        buckets.write(bucket, decoded, record.getPayload().length);
                        countWritten(decoded, time, timed);
                    } catch (Refusal refusal) {
                        rejects.add(record, refusal.rejection());
                    }
                });
            }
        } catch (TopicHeldException e) {
            // These records lie before the one in hand, so the range can't simply stop here.
            throw new IOException(e);
        }
    }

    public Loaded finish() throws IOException, InterruptedException {
        drain();
        List<StagedFile> files = new ArrayList<>(buckets.finish());
        rejects.finish().ifPresent(files::add);
        return new Loaded(
                new Counts(written, rejects.count(), tooOld, tombstones, rejects.unknownSchema(), untimed, bytes),
                files,
                audit.counts(),
                rejects.samples());
    }

    /** Frees what is open. The files stay in staging, where no manifest names them. */
    public void abandon() {
        buckets.closeAll();
        org.apache.hadoop.io.IOUtils.closeStreams(rejects, spill);
    }
}
