package org.example.old;

import com.linkedin.camus.coders.CamusWrapper;
import com.linkedin.camus.etl.IEtlKey;
import com.linkedin.camus.etl.RecordWriterProvider;
import com.linkedin.camus.etl.kafka.common.EtlKey;
import com.linkedin.camus.etl.kafka.mapred.EtlMultiOutputFormat;
import java.io.IOException;
import org.apache.hadoop.fs.FSDataOutputStream;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.mapreduce.RecordWriter;
import org.apache.hadoop.mapreduce.TaskAttemptContext;
import org.apache.hadoop.mapreduce.lib.output.FileOutputCommitter;

/** Takes the task's context, and writes what the key says. */
public class ContextWriterProvider implements RecordWriterProvider {
    private final String extension;

    public ContextWriterProvider(TaskAttemptContext context) {
        extension = context.getConfiguration().get("old.extension", ".log");
    }

    @Override
    public String getFilenameExtension() {
        return extension;
    }

    @Override
    public RecordWriter<IEtlKey, CamusWrapper> getDataRecordWriter(
            TaskAttemptContext context, String fileName, CamusWrapper first, FileOutputCommitter committer)
            throws IOException, InterruptedException {
        Path file = new Path(committer.getWorkPath(), EtlMultiOutputFormat.getUniqueFile(context, fileName, extension));
        final FSDataOutputStream out =
                file.getFileSystem(context.getConfiguration()).create(file);
        return new RecordWriter<IEtlKey, CamusWrapper>() {
            @Override
            public void write(IEtlKey key, CamusWrapper value) throws IOException {
                EtlKey copy = new EtlKey((EtlKey) key);
                out.writeBytes(copy.getBeginOffset() + " " + copy.getServer() + " " + key.getService() + " "
                        + value.getRecord() + "\n");
            }

            @Override
            public void close(TaskAttemptContext unused) throws IOException {
                out.close();
            }
        };
    }
}
