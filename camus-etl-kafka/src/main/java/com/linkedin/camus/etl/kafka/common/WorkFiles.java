package com.linkedin.camus.etl.kafka.common;

import java.io.IOException;
import org.apache.hadoop.fs.FSDataOutputStream;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.mapreduce.TaskAttemptContext;
import org.apache.hadoop.mapreduce.lib.output.FileOutputCommitter;
import org.apache.hadoop.mapreduce.lib.output.FileOutputFormat;

/** Creates the one file of a built-in writer. */
final class WorkFiles {
    private WorkFiles() {}

    static Path path(TaskAttemptContext context, FileOutputCommitter committer, String name, String extension)
            throws IOException {
        return new Path(committer.getWorkPath(), FileOutputFormat.getUniqueFile(context, name, extension));
    }

    static FSDataOutputStream create(
            TaskAttemptContext context, FileOutputCommitter committer, String name, String extension)
            throws IOException {
        Path file = path(context, committer, name, extension);
        return file.getFileSystem(context.getConfiguration()).create(file, false);
    }
}
