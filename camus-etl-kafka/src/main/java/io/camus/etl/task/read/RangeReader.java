package io.camus.etl.task.read;

import com.linkedin.camus.coders.MessageHeader;
import io.camus.core.Causes;
import io.camus.etl.model.CoveredRange;
import io.camus.etl.model.Position;
import io.camus.etl.model.PulledRange;
import io.camus.etl.model.Range;
import io.camus.etl.quarantine.RawRecord;
import io.camus.etl.task.write.RangeLoader;
import java.io.IOException;
import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.consumer.OffsetAndMetadata;
import org.apache.kafka.common.header.Header;
import org.jspecify.annotations.Nullable;

/** One range while it is being read. Every offset before {@code next} has had its fate. */
final class RangeReader {
    private final Range range;
    private final RangeLoader loader;
    private final long mostEventMillis;
    private long next;
    private int firstEpoch = Position.UNKNOWN_EPOCH;
    private int epoch;
    private long lastEventTime = Long.MAX_VALUE;
    private boolean limitReached;
    private Duration waited = Duration.ZERO;

    /** @param eventSpan how much later than the first record another may be, before it ends the range */
    RangeReader(Range range, RangeLoader loader, Optional<Duration> eventSpan) {
        this.range = range;
        this.loader = loader;
        this.mostEventMillis = eventSpan.map(Duration::toMillis).orElse(0L);
        this.next = range.start();
        this.epoch = range.from().epoch();
    }

    Range range() {
        return range;
    }

    long next() {
        return next;
    }

    boolean isDone() {
        return limitReached || next >= range.end();
    }

    /** How long the task has waited for Kafka since this range last advanced. */
    Duration addWait(Duration wait) {
        waited = waited.plus(wait);
        return waited;
    }

    /**
     * Loads what a poll brought.
     *
     * @param position the consumer's after that poll, which passes markers, aborted records and compacted ones
     */
    void accept(List<ConsumerRecord<byte[], byte[]>> records, @Nullable OffsetAndMetadata position)
            throws IOException, InterruptedException {
        for (ConsumerRecord<byte[], byte[]> record : records) {
            int recordEpoch = record.leaderEpoch().orElse(Position.UNKNOWN_EPOCH);
            if (record.offset() >= range.end()) {
                skipTo(record.offset() + 1, recordEpoch);
            } else {
                load(record);
                firstEpoch = next == range.start() ? recordEpoch : firstEpoch;
                advance(record.offset() + 1, recordEpoch);
            }
            if (isDone()) {
                return;
            }
        }
        if (position != null && position.offset() > next) {
            skipTo(position.offset(), position.leaderEpoch().orElse(Position.UNKNOWN_EPOCH));
        }
    }

    private void load(ConsumerRecord<byte[], byte[]> record) throws IOException, InterruptedException {
        long time = loader.load(new RawRecord(
                range.partition(), record.offset(), record.timestamp(), record.key(), record.value(), headers(record)));
        if (mostEventMillis > 0 && time != RangeLoader.NOT_PLACED) {
            lastEventTime = lastEventTime == Long.MAX_VALUE ? time + mostEventMillis : lastEventTime;
            limitReached = time > lastEventTime;
        }
    }

    private static List<MessageHeader> headers(ConsumerRecord<byte[], byte[]> record) {
        Header[] headers = record.headers().toArray();
        return headers.length == 0
                ? List.of()
                : Arrays.stream(headers)
                        .map(header -> new MessageHeader(header.key(), header.value()))
                        .toList();
    }

    /** Passes offsets that hold no record. Past the range's end, its epoch is known only if it is the same on both sides. */
    private void skipTo(long offset, int epochBefore) {
        advance(
                Math.min(offset, range.end()),
                offset <= range.end() || epochBefore == epoch ? epochBefore : Position.UNKNOWN_EPOCH);
    }

    private void advance(long offset, int epochBefore) {
        next = offset;
        epoch = epochBefore;
        waited = Duration.ZERO;
    }

    /** Ends the range where it is, keeping what was loaded. */
    PulledRange finish(String trouble) throws InterruptedException {
        try {
            RangeLoader.Loaded loaded = loader.finish();
            return new PulledRange(
                    new CoveredRange(
                            range.partition(),
                            range.start(),
                            next,
                            loaded.counts(),
                            loaded.audit(),
                            loaded.unwritten()),
                    firstEpoch,
                    epoch,
                    loaded.files(),
                    trouble,
                    loaded.rejections());
        } catch (IOException | RuntimeException | LinkageError | org.apache.hadoop.fs.FSError e) {
            return abandon("its files could not be finished: " + Causes.describe(e));
        }
    }

    /** Ends the range, keeping nothing. */
    PulledRange abandon(String trouble) {
        loader.abandon();
        return PulledRange.nothing(range.partition(), range.start(), trouble);
    }
}
