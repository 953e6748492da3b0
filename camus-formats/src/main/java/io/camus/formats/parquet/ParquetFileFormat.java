package io.camus.formats.parquet;

import com.linkedin.camus.coders.CamusWrapper;
import io.camus.etl.spi.RejectedRecordException;
import io.camus.formats.avro.DatumEncoder;
import io.camus.formats.avro.StoredDatums;
import io.camus.formats.file.Compression;
import io.camus.formats.file.FileFormat;
import io.camus.formats.file.FileSpec;
import io.camus.formats.file.FileWriter;
import io.camus.formats.file.FormatOptions;
import io.camus.formats.file.InputFile;
import io.camus.formats.file.MisfitException;
import io.camus.formats.file.StoredRecord;
import io.camus.formats.schema.SchemaCache;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.WeakHashMap;
import java.util.function.Function;
import org.apache.avro.Schema;

/** Parquet files, each with the Avro schema of its records in its footer. */
public final class ParquetFileFormat implements FileFormat {
    public static final String NAME = "parquet";

    private final FormatOptions options;
    private final DatumEncoder encoder = new DatumEncoder();

    /** Why each schema is rejected, if it is. Its columns are as large as the schema, and are not needed until it has a file. */
    private final Map<Schema, Optional<String>> misfits = new WeakHashMap<>();

    private final Function<Schema, ParquetColumns> checkedColumns = SchemaCache.remembering(ParquetColumns::new);

    public ParquetFileFormat(FormatOptions options) {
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
        return switch (compression) {
            case NONE -> FileSpec.NO_CODEC;
            case DEFLATE, GZIP -> ParquetCodec.GZIP.name();
            case SNAPPY -> ParquetCodec.SNAPPY.name();
            case ZSTD -> ParquetCodec.ZSTD.name();
        };
    }

    private static ParquetCodec named(String codec) {
        return codec.isEmpty() ? ParquetCodec.UNCOMPRESSED : ParquetCodec.valueOf(codec);
    }

    @Override
    public String extension(String codec) {
        return ".parquet";
    }

    @Override
    public String describe(String codec) {
        return "Parquet, " + named(codec).name().toLowerCase(Locale.ROOT);
    }

    @Override
    public Schema schemaOf(CamusWrapper<?> record) {
        Schema schema = DatumEncoder.schemaOf(record);
        Optional<String> misfit = misfits.computeIfAbsent(schema, ParquetFileFormat::findMisfit);
        if (misfit.isPresent()) {
            throw new RejectedRecordException(
                    misfit.get() + ". Write this topic as Avro, and replay its quarantine", null);
        }
        return schema;
    }

    private static Optional<String> findMisfit(Schema schema) {
        try {
            ParquetColumns unused = new ParquetColumns(schema);
            return Optional.empty();
        } catch (MisfitException e) {
            return Optional.of(String.valueOf(e.getMessage()));
        }
    }

    @Override
    public void checkRecord(CamusWrapper<?> record) {
        ByteBuffer unused = checkedColumns.apply(schemaOf(record)).checkedDatum(record, encoder);
    }

    @Override
    public void checkSchema(Schema schema) {
        ParquetColumns unused = new ParquetColumns(schema);
    }

    @Override
    public FileWriter newWriter(OutputStream file, Schema schema, String codec) throws IOException {
        return new ParquetOutput(
                file,
                new ParquetColumns(schema),
                encoder,
                named(codec),
                options.deflateLevel(),
                options.rowGroupBytes());
    }

    /** A line of text may well begin with PAR1, and no more of the header could confirm it. */
    @Override
    public boolean isHeader(String start) {
        return false;
    }

    @Override
    public FileSpec inspect(InputFile file) throws IOException {
        try (ParquetInput in = new ParquetInput(file)) {
            ParquetCodec codec = in.codec();
            return new FileSpec(
                    NAME,
                    in.schema().toString(),
                    codec == ParquetCodec.UNCOMPRESSED ? FileSpec.NO_CODEC : codec.name());
        }
    }

    @Override
    public long read(InputFile file, Schema schema, StoredRecord.Visitor visitor)
            throws IOException, InterruptedException {
        long count = 0;
        try (ParquetInput in = new ParquetInput(file)) {
            StoredDatums datums = new StoredDatums(in.schema(), schema);
            for (byte[] row; (row = in.next()) != null; count++) {
                datums.read(ByteBuffer.wrap(row), 1, visitor);
            }
        }
        return count;
    }

    /** Of a file that a plugin wrote, only the footer is read. */
    @Override
    public long count(InputFile file) throws IOException {
        try (ParquetInput rows = new ParquetInput(file)) {
            if (!rows.isOurs()) {
                return rows.statedRows();
            }
            long found = 0;
            while (rows.next() != null) {
                found++;
            }
            return found;
        }
    }
}
