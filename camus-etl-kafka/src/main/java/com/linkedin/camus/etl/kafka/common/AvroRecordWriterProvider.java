package com.linkedin.camus.etl.kafka.common;

import com.linkedin.camus.coders.CamusWrapper;
import com.linkedin.camus.etl.IEtlKey;
import com.linkedin.camus.etl.RecordWriterProvider;
import io.camus.etl.avro.AvroCompression;
import io.camus.etl.avro.AvroFileWriter;
import io.camus.etl.settings.OutputSettings;
import io.camus.etl.spi.DescribesFiles;
import io.camus.etl.spi.SingleSchemaFiles;
import java.io.IOException;
import java.io.OutputStream;
import org.apache.avro.Schema;
import org.apache.hadoop.mapreduce.RecordWriter;
import org.apache.hadoop.mapreduce.TaskAttemptContext;
import org.apache.hadoop.mapreduce.lib.output.FileOutputCommitter;

/** Writes Avro container files, each with the schema of its first record. */
public class AvroRecordWriterProvider implements RecordWriterProvider, SingleSchemaFiles, DescribesFiles {
    public static final String EXT = ".avro";

    private final AvroCompression compression;
    private final int blockBytes;

    public AvroRecordWriterProvider(TaskAttemptContext context) {
        compression = AvroCompression.from(context.getConfiguration());
        blockBytes = OutputSettings.SYNC_INTERVAL.from(context.getConfiguration());
    }

    @Override
    public String getFilenameExtension() {
        return EXT;
    }

    @Override
    public String describeFiles() {
        return "Avro, " + compression.description();
    }

    @Override
    public Object schemaOf(CamusWrapper<?> record) {
        return AvroFileWriter.schemaOf(record);
    }

    @Override
    @SuppressWarnings("rawtypes") // Camus's signature.
    public RecordWriter<IEtlKey, CamusWrapper> getDataRecordWriter(
            TaskAttemptContext context, String fileName, CamusWrapper first, FileOutputCommitter committer)
            throws IOException, InterruptedException {
        Schema schema = AvroFileWriter.schemaOf(first);
        OutputStream file = WorkFiles.create(context, committer, fileName, getFilenameExtension());
        return new AvroFileWriter(file, schema, compression, blockBytes);
    }
}
