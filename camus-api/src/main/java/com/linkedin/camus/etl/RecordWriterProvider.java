package com.linkedin.camus.etl;

import com.linkedin.camus.coders.CamusWrapper;
import java.io.IOException;
import org.apache.hadoop.mapreduce.RecordWriter;
import org.apache.hadoop.mapreduce.TaskAttemptContext;
import org.apache.hadoop.mapreduce.lib.output.FileOutputCommitter;

/**
 * Opens the writers of one file format. It is built with a constructor that takes a {@link TaskAttemptContext}, or else
 * with one that takes nothing.
 */
public interface RecordWriterProvider {
    /** The ending of every file name, with its dot; may be empty. */
    String getFilenameExtension();

    /**
     * Opens a writer that creates exactly one file under {@code committer.getWorkPath()}.
     *
     * @param first the record that will be written first; do not write it here
     */
    @SuppressWarnings("rawtypes") // Camus's signature.
    RecordWriter<IEtlKey, CamusWrapper> getDataRecordWriter(
            TaskAttemptContext context, String fileName, CamusWrapper first, FileOutputCommitter committer)
            throws IOException, InterruptedException;
}
