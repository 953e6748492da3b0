package io.camus.sweep.job;

import io.camus.core.mapreduce.TaskInputFormat;
import io.camus.sweep.format.Format;
import java.io.IOException;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.io.FloatWritable;
import org.apache.hadoop.io.NullWritable;
import org.apache.hadoop.mapreduce.Mapper;

/** With no key: joins its files into one for each shape, with no shuffle. */
public final class MergeMapper extends Mapper<NullWritable, FloatWritable, NullWritable, NullWritable> {
    @Override
    public void run(Context context) throws IOException, InterruptedException {
        int task = TaskInputFormat.task(context);
        TaskIo.attempt(Work.map(task), context, io -> {
            long read = 0;
            for (Work.Input input : io.inputs(task)) {
                // First on its own, since a copy would pass damage on unseen.
                read += io.read(input, item -> {});
                Format.Sink sink = io.sink(input.group());
                if (!sink.copy(new Path(input.path()))) {
                    io.read(input, item -> sink.write(item.bytes()));
                }
            }
            io.finish(read, 0, 0);
        });
    }
}
