package io.camus.example.plugins;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.linkedin.camus.coders.CamusWrapper;
import com.linkedin.camus.etl.IEtlKey;
import com.linkedin.camus.etl.RecordWriterProvider;
import java.io.IOException;
import java.io.OutputStream;
import java.util.Objects;
import java.util.stream.Collectors;
import org.apache.avro.generic.GenericRecord;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.mapreduce.RecordWriter;
import org.apache.hadoop.mapreduce.TaskAttemptContext;
import org.apache.hadoop.mapreduce.lib.output.FileOutputCommitter;

/** Writes flat Avro records as lines of CSV. */
@SuppressWarnings("rawtypes") // Camus's signatures.
public final class CsvWriterProvider implements RecordWriterProvider {
    @Override
    public String getFilenameExtension() {
        return ".csv";
    }

    @Override
    public RecordWriter<IEtlKey, CamusWrapper> getDataRecordWriter(
            TaskAttemptContext context, String fileName, CamusWrapper first, FileOutputCommitter committer)
            throws IOException {
        // One file in the work path. The job names it, commits it and publishes it.
        Path file = new Path(committer.getWorkPath(), fileName);
        OutputStream out = file.getFileSystem(context.getConfiguration()).create(file, false);
        return new RecordWriter<>() {
            @Override
            public void write(IEtlKey key, CamusWrapper decoded) throws IOException {
                out.write(line((GenericRecord) decoded.getRecord()).getBytes(UTF_8));
            }

            @Override
            public void close(TaskAttemptContext unused) throws IOException {
                out.close();
            }
        };
    }

    private static String line(GenericRecord record) {
        return record.getSchema().getFields().stream()
                .map(field -> quoted(Objects.toString(record.get(field.pos()), "")))
                .collect(Collectors.joining(",", "", "\n"));
    }

    private static String quoted(String value) {
        boolean plain = value.chars().noneMatch(c -> ",\"\r\n".indexOf(c) >= 0);
        return plain ? value : '"' + value.replace("\"", "\"\"") + '"';
    }
}
