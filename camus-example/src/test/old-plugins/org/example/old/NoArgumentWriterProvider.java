package org.example.old;

import com.linkedin.camus.coders.CamusWrapper;
import com.linkedin.camus.etl.IEtlKey;
import com.linkedin.camus.etl.RecordWriterProvider;
import com.linkedin.camus.etl.kafka.mapred.EtlMultiOutputFormat;
import java.io.IOException;
import org.apache.hadoop.fs.FSDataOutputStream;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.mapreduce.RecordWriter;
import org.apache.hadoop.mapreduce.TaskAttemptContext;
import org.apache.hadoop.mapreduce.lib.output.FileOutputCommitter;

/** From before providers were given a context. It writes through the default file system. */
public class NoArgumentWriterProvider implements RecordWriterProvider {
    @Override
    public String getFilenameExtension() {
        return ".txt";
    }

    @Override
    public RecordWriter<IEtlKey, CamusWrapper> getDataRecordWriter(
            TaskAttemptContext context, String fileName, CamusWrapper first, FileOutputCommitter committer)
            throws IOException, InterruptedException {
        Path file = new Path(
                committer.getWorkPath(), EtlMultiOutputFormat.getUniqueFile(context, fileName, getFilenameExtension()));
        final FSDataOutputStream out =
                FileSystem.get(context.getConfiguration()).create(file);
        return new RecordWriter<IEtlKey, CamusWrapper>() {
            @Override
            public void write(IEtlKey key, CamusWrapper value) throws IOException {
                out.writeBytes(value.getRecord() + "\n");
            }

            @Override
            public void close(TaskAttemptContext unused) throws IOException {
                out.close();
            }
        };
    }
}
