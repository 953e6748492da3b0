package io.camus.formats.avro;

import com.linkedin.camus.coders.CamusWrapper;
import io.camus.core.CamusException;
import io.camus.formats.file.Compression;
import io.camus.formats.file.FileFormat;
import io.camus.formats.file.FileSpec;
import io.camus.formats.file.FileWriter;
import io.camus.formats.file.FormatOptions;
import io.camus.formats.file.InputFile;
import io.camus.formats.file.StoredRecord;
import io.camus.formats.schema.HeaderSchema;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.util.regex.Pattern;
import org.apache.avro.Schema;
import org.apache.avro.file.CodecFactory;
import org.apache.avro.file.DataFileConstants;

/** Avro container files. */
public final class AvroFileFormat implements FileFormat {
    public static final String NAME = "avro";

    /** A line of text may well begin with Obj, so a header counts only if more of it follows. */
    private static final Pattern HEADER = Pattern.compile("(?s)Obj\\x01.*(\\x16avro\\.schema|\\x14avro\\.codec)");

    private static final int ZSTD_LEVEL = 3;

    private final FormatOptions options;
    private final DatumEncoder encoder = new DatumEncoder();

    public AvroFileFormat(FormatOptions options) {
        this.options = options;
    }

    @Override
    public String name() {
        return NAME;
    }

    @Override
    public Content content() {
        return Content.AVRO_DATUMS;
    }

    @Override
    public String codecFor(Compression compression) {
        if (compression == Compression.SNAPPY && CodecFactory.snappyCodec() == null) {
            throw CamusException.usage(
                    "The native library of snappy can't be loaded. Let programs run from java.io.tmpdir, or set etl.output.codec=deflate.");
        }
        return switch (compression) {
            case NONE -> FileSpec.NO_CODEC;
            case DEFLATE, GZIP -> DataFileConstants.DEFLATE_CODEC;
            case SNAPPY -> DataFileConstants.SNAPPY_CODEC;
            case ZSTD -> DataFileConstants.ZSTANDARD_CODEC;
        };
    }

    @Override
    public String extension(String codec) {
        return ".avro";
    }

    @Override
    public String describe(String codec) {
        return "Avro, "
                + switch (codec) {
                    case FileSpec.NO_CODEC -> "not compressed";
                    case DataFileConstants.DEFLATE_CODEC -> "deflate level " + options.deflateLevel();
                    case DataFileConstants.ZSTANDARD_CODEC -> "zstd";
                    default -> codec;
                };
    }

    @Override
    public Schema schemaOf(CamusWrapper<?> record) {
        return DatumEncoder.schemaOf(record);
    }

    @Override
    public void checkRecord(CamusWrapper<?> record) {
        ByteBuffer unused = encoder.encode(record, schemaOf(record));
    }

    @Override
    public FileWriter newWriter(OutputStream file, Schema schema, String codec) throws IOException {
        CodecFactory factory = switch (codec) {
            case FileSpec.NO_CODEC -> CodecFactory.nullCodec();
            case DataFileConstants.DEFLATE_CODEC -> new BlockDeflate(options.deflateLevel());
            case DataFileConstants.ZSTANDARD_CODEC -> CodecFactory.zstandardCodec(ZSTD_LEVEL, true);
            default -> CodecFactory.fromString(codec);
        };
        return new AvroFileWriter(file, schema, encoder, factory, options.blockBytes());
    }

    @Override
    public boolean isHeader(String start) {
        return HEADER.matcher(start).lookingAt();
    }

    @Override
    public FileSpec inspect(InputFile file) throws IOException {
        try (AvroBlockReader reader = AvroBlockReader.open(file)) {
            String codec = reader.getMetaString(DataFileConstants.CODEC);
            return new FileSpec(
                    NAME,
                    HeaderSchema.recordsOf(reader.getSchema()).toString(),
                    codec == null || codec.equals(DataFileConstants.NULL_CODEC) ? FileSpec.NO_CODEC : codec);
        }
    }

    @Override
    public long read(InputFile file, Schema schema, StoredRecord.Visitor visitor)
            throws IOException, InterruptedException {
        long count = 0;
        try (AvroBlockReader reader = AvroBlockReader.open(file)) {
            StoredDatums datums = new StoredDatums(HeaderSchema.recordsOf(reader.getSchema()), schema);
            while (reader.hasNext()) {
                long records = reader.getBlockCount();
                datums.read(reader.nextBlock(), records, visitor);
                count += records;
            }
            if (reader.isCutShort()) {
                throw new IOException("it is cut short after " + count + " records");
            }
        }
        return count;
    }

    @Override
    public long count(InputFile file) throws IOException {
        long count = 0;
        try (AvroBlockReader reader = AvroBlockReader.open(file)) {
            for (Object record = null; reader.hasNext(); count++) {
                record = reader.next(record);
            }
        }
        return count;
    }
}
