package io.camus.sweep.dedup;

import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;
import java.math.BigDecimal;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.OffsetDateTime;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.time.format.DateTimeParseException;
import java.time.temporal.TemporalAccessor;
import java.util.Arrays;
import java.util.Objects;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.io.Writable;
import org.apache.hadoop.io.WritableUtils;
import org.jspecify.annotations.Nullable;

/** A record on its way through the shuffle, with what decides whether it survives its duplicates. */
public final class Candidate implements Writable {
    private int group;
    private String rank = "";
    private byte[] bytes = new byte[0];

    /** Makes this the given record of the shape numbered {@code shape}. */
    public void set(int shape, byte[] record, @Nullable Object content, Rule rule) {
        group = shape;
        bytes = record;
        rank = rule.latestBy().isEmpty() ? "" : Objects.toString(Rule.find(content, rule.latestBy()), "");
    }

    public void copyFrom(Candidate other) {
        group = other.group;
        rank = other.rank;
        bytes = other.bytes;
    }

    public int group() {
        return group;
    }

    public byte[] bytes() {
        return bytes;
    }

    /** The later one wins, then the longer, then the one whose bytes sort last: never the one that was read first. */
    public boolean outranks(Candidate other) {
        int order = rank.equals(other.rank) ? 0 : compareRanks(rank, other.rank);
        order = order != 0 ? order : Integer.compare(bytes.length, other.bytes.length);
        order = order != 0 ? order : Arrays.compareUnsigned(bytes, other.bytes);
        return order != 0 ? order > 0 : group > other.group;
    }

    /** Numbers and ISO times by value, above all other text, which is in alphabetical order. */
    private static int compareRanks(String first, String second) {
        BigDecimal one = numeric(first);
        BigDecimal other = numeric(second);
        if (one != null && other != null) {
            return one.compareTo(other);
        }
        return one == null && other == null ? first.compareTo(second) : one == null ? -1 : 1;
    }

    private static @Nullable BigDecimal numeric(String text) {
        try {
            if (text.length() < 11 || text.charAt(4) != '-') {
                return new BigDecimal(text);
            }
            TemporalAccessor time = DateTimeFormatter.ISO_DATE_TIME.parseBest(
                    text.replace(' ', 'T'), OffsetDateTime::from, LocalDateTime::from);
            Instant instant =
                    time instanceof LocalDateTime local ? local.toInstant(ZoneOffset.UTC) : Instant.from(time);
            return BigDecimal.valueOf(instant.getEpochSecond())
                    .movePointRight(3)
                    .add(BigDecimal.valueOf(instant.getNano(), 6));
        } catch (NumberFormatException | DateTimeParseException e) {
            return null;
        }
    }

    @Override
    public void write(DataOutput out) throws IOException {
        WritableUtils.writeVInt(out, group);
        Text.writeString(out, rank);
        WritableUtils.writeVInt(out, bytes.length);
        out.write(bytes);
    }

    @Override
    public void readFields(DataInput in) throws IOException {
        group = WritableUtils.readVInt(in);
        rank = Text.readString(in);
        bytes = new byte[WritableUtils.readVInt(in)];
        in.readFully(bytes);
    }
}
