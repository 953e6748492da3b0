package io.camus.formats.schema;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import org.apache.avro.Schema;
import org.apache.avro.io.BinaryDecoder;
import org.apache.avro.io.Decoder;
import org.apache.avro.io.DecoderFactory;
import org.apache.avro.io.Encoder;
import org.apache.avro.io.EncoderFactory;
import org.jspecify.annotations.Nullable;

/**
 * Rewrites Avro datums of one schema in another, with nothing lost or changed in meaning. It is the one rule for what may be
 * converted. Avro's own resolver is no such rule: it matches branches by their short names, and drops what the reader lacks.
 * Not thread-safe.
 */
public final class DatumConversion {
    /** Copies one value to the output. */
    private interface Step {
        void copy(Decoder in) throws IOException;
    }

    private static final class LossException extends Exception {
        private static final long serialVersionUID = 1L;

        LossException() {
            super(null, null, false, false);
        }
    }

    /** Bytes that can be taken back, to put a record's fields in another order. It takes no lock for each of them. */
    @SuppressWarnings("UnsynchronizedOverridesSynchronized")
    private static final class Output extends ByteArrayOutputStream {
        @Override
        public void write(int value) {
            makeRoom(1);
            buf[count++] = (byte) value;
        }

        @Override
        public void write(byte[] values, int start, int length) {
            makeRoom(length);
            System.arraycopy(values, start, buf, count, length);
            count += length;
        }

        @Override
        public int size() {
            return count;
        }

        private void makeRoom(int more) {
            if (more > buf.length - count) {
                buf = Arrays.copyOf(buf, Math.max(Math.addExact(count, more), 2 * buf.length));
            }
        }

        void copyFrom(Decoder in, int length) throws IOException {
            makeRoom(length);
            in.readFixed(buf, count, length);
            count += length;
        }

        byte[] takeFrom(int start) {
            byte[] taken = Arrays.copyOfRange(buf, start, count);
            count = start;
            return taken;
        }
    }

    private final Output bytes = new Output();
    private final Encoder out = EncoderFactory.get().directBinaryEncoder(bytes, null);
    private final Map<List<String>, Step> records = new HashMap<>();
    private final Step whole;
    private @Nullable BinaryDecoder decoder;

    private DatumConversion(Schema from, Schema to) throws LossException {
        whole = compile(from, to);
    }

    /** Nothing if some value of {@code from} would be lost, or would mean something else. */
    public static Optional<DatumConversion> between(Schema from, Schema to) {
        try {
            return Optional.of(new DatumConversion(from, to));
        } catch (LossException e) {
            return Optional.empty();
        }
    }

    /** Converts a well-formed datum. */
    public byte[] apply(byte[] datum, int start, int length) throws IOException {
        bytes.reset();
        decoder = DecoderFactory.get().binaryDecoder(datum, start, length, decoder);
        whole.copy(decoder);
        return bytes.toByteArray();
    }

    private Step compile(Schema from, Schema to) throws LossException {
        if (!from.isUnion() && !to.isUnion()) {
            return compileValue(from, to);
        }
        List<Step> steps = new ArrayList<>();
        Set<Integer> taken = new HashSet<>();
        for (Schema branch : AvroSchemas.branches(from)) {
            int index = branchFor(branch, AvroSchemas.branches(to));
            require(taken.add(index));
            Step value = compileValue(branch, AvroSchemas.branches(to).get(index));
            steps.add(
                    !to.isUnion()
                            ? value
                            : in -> {
                                out.writeIndex(index);
                                value.copy(in);
                            });
        }
        return from.isUnion() ? in -> steps.get(in.readIndex()).copy(in) : steps.get(0);
    }

    /** The branch of the same full name, or else one that has it as an alias, or else the narrowest wider number. */
    private static int branchFor(Schema type, List<Schema> branches) throws LossException {
        List<Predicate<Schema>> preferences = new ArrayList<>(List.of(
                branch -> branch.getFullName().equals(type.getFullName()),
                branch -> AvroSchemas.isNamed(branch) && branch.getAliases().contains(type.getFullName())));
        wider(type.getType()).forEach(wider -> preferences.add(branch -> branch.getType() == wider));
        return preferences.stream()
                .flatMap(fits ->
                        IntStream.range(0, branches.size()).boxed().filter(index -> fits.test(branches.get(index))))
                .findFirst()
                .orElseThrow(LossException::new);
    }

    private static List<Schema.Type> wider(Schema.Type type) {
        return switch (type) {
            case INT -> List.of(Schema.Type.LONG, Schema.Type.DOUBLE);
            case FLOAT -> List.of(Schema.Type.DOUBLE);
            default -> List.of();
        };
    }

    private Step compileValue(Schema from, Schema to) throws LossException {
        int unused = branchFor(from, List.of(to));
        require(from.getType() == to.getType() || wider(from.getType()).contains(to.getType()));
        require(TypeMeaning.of(from).equals(TypeMeaning.of(to)));
        boolean toDouble = to.getType() == Schema.Type.DOUBLE;
        return switch (from.getType()) {
            case NULL -> in -> {};
            case BOOLEAN -> in -> out.writeBoolean(in.readBoolean());
            case INT, LONG -> toDouble ? in -> out.writeDouble(in.readInt()) : in -> out.writeLong(in.readLong());
            case FLOAT -> toDouble ? in -> out.writeDouble(in.readFloat()) : fixed(Float.BYTES);
            case DOUBLE -> fixed(Double.BYTES);
            case STRING, BYTES -> this::copyBytes;
            case FIXED -> {
                require(from.getFixedSize() == to.getFixedSize());
                yield fixed(from.getFixedSize());
            }
            case ENUM -> {
                require(to.getEnumSymbols().containsAll(from.getEnumSymbols()));
                int[] ordinals = from.getEnumSymbols().stream()
                        .mapToInt(to::getEnumOrdinal)
                        .toArray();
                yield in -> out.writeEnum(ordinals[in.readEnum()]);
            }
            case ARRAY -> blocks(compile(from.getElementType(), to.getElementType()));
            case MAP -> {
                Step value = compile(from.getValueType(), to.getValueType());
                yield blocks(in -> {
                    copyBytes(in);
                    value.copy(in);
                });
            }
            case RECORD -> record(from, to);
            case UNION -> throw new LossException();
        };
    }

    private void copyBytes(Decoder in) throws IOException {
        int length = in.readInt();
        out.writeInt(length);
        bytes.copyFrom(in, length);
    }

    private Step fixed(int size) {
        return in -> bytes.copyFrom(in, size);
    }

    /** A map is encoded as an array of its entries. */
    private Step blocks(Step item) {
        return in -> {
            for (long count = in.readArrayStart(); count > 0; count = in.arrayNext()) {
                out.writeLong(count);
                for (long i = 0; i < count; i++) {
                    item.copy(in);
                }
            }
            out.writeLong(0);
        };
    }

    private Step record(Schema from, Schema to) throws LossException {
        List<String> pair = List.of(from.getFullName(), to.getFullName());
        Step known = records.get(pair);
        if (known != null) {
            return known;
        }
        RecordStep step = new RecordStep(to.getFields().size());
        // Before its fields, which may hold the record itself.
        records.put(pair, step);
        for (Schema.Field field : from.getFields()) {
            Schema.Field kept = AvroSchemas.field(to, field.name()).orElseThrow(LossException::new);
            require(step.sources[kept.pos()] < 0 && TypeMeaning.of(field).equals(TypeMeaning.of(kept)));
            step.sources[kept.pos()] = field.pos();
            step.fields.add(compile(field.schema(), kept.schema()));
        }
        for (Schema.Field field : to.getFields()) {
            if (step.sources[field.pos()] < 0) {
                step.defaults[field.pos()] = FieldDefaults.encoded(field).orElseThrow(LossException::new);
            }
        }
        return step;
    }

    private final class RecordStep implements Step {
        final List<Step> fields = new ArrayList<>();
        /** For each field of the result, the position of the field that it comes from, or -1 if it gets its default. */
        final int[] sources;

        final byte[][] defaults;

        RecordStep(int size) {
            sources = new int[size];
            defaults = new byte[size][];
            Arrays.fill(sources, -1);
        }

        @Override
        public void copy(Decoder in) throws IOException {
            int start = bytes.size();
            int[] ends = new int[fields.size() + 1];
            for (int field = 0; field < fields.size(); field++) {
                fields.get(field).copy(in);
                ends[field + 1] = bytes.size() - start;
            }
            byte[] copied = bytes.takeFrom(start);
            for (int field = 0; field < sources.length; field++) {
                int source = sources[field];
                if (source < 0) {
                    bytes.writeBytes(defaults[field]);
                } else {
                    bytes.write(copied, ends[source], ends[source + 1] - ends[source]);
                }
            }
        }
    }

    private static void require(boolean isLossless) throws LossException {
        if (!isLossless) {
            throw new LossException();
        }
    }
}
