package com.linkedin.camus.etl.kafka.common;

import com.linkedin.camus.coders.CamusWrapper;
import com.linkedin.camus.etl.IEtlKey;
import com.linkedin.camus.etl.RecordWriterProvider;
import io.camus.etl.settings.OutputSettings;
import io.camus.etl.spi.DescribesFiles;
import io.camus.etl.text.TextCompression;
import io.camus.etl.text.TextFileWriter;
import java.io.IOException;
import java.io.OutputStream;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.mapreduce.RecordWriter;
import org.apache.hadoop.mapreduce.TaskAttemptContext;
import org.apache.hadoop.mapreduce.lib.output.FileOutputCommitter;

/** Writes UTF-8 text files, with {@code etl.output.record.delimiter} after each record. */
public class StringRecordWriterProvider implements RecordWriterProvider, DescribesFiles {
    private final TextCompression compression;
    private final int deflateLevel;
    private final String delimiter;

    public StringRecordWriterProvider(TaskAttemptContext context) {
        Configuration conf = context.getConfiguration();
        compression = TextCompression.from(conf);
        deflateLevel = OutputSettings.DEFLATE_LEVEL.from(conf);
        delimiter = OutputSettings.DELIMITER.from(conf);
    }

    @Override
    public String getFilenameExtension() {
        return compression.extension();
    }

    @Override
    public String describeFiles() {
        return "text, " + compression.describe(deflateLevel);
    }

    @Override
    @SuppressWarnings("rawtypes") // Camus's signature.
    public RecordWriter<IEtlKey, CamusWrapper> getDataRecordWriter(
            TaskAttemptContext context, String fileName, CamusWrapper first, FileOutputCommitter committer)
            throws IOException, InterruptedException {
        OutputStream file = WorkFiles.create(context, committer, fileName, getFilenameExtension());
        return new TextFileWriter(file, compression, deflateLevel, delimiter);
    }
}
