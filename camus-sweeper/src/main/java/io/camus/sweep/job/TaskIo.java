package io.camus.sweep.job;

import static java.util.Objects.requireNonNull;

import io.camus.core.mapreduce.TaskFiles;
import io.camus.core.mapreduce.XmlSafe;
import io.camus.sweep.format.Format;
import io.camus.sweep.swap.Merger;
import java.io.Closeable;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.atomic.AtomicBoolean;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.mapreduce.TaskAttemptContext;

/** What one task attempt reads and writes. Its files, one for each shape, lie in a directory of its own. */
final class TaskIo implements Closeable {
    private final TaskFiles files;
    private final TaskAttemptContext context;
    private final String task;
    private final Work work;
    private final List<Format> formats;
    private final Map<Integer, Format.Sink> sinks = new TreeMap<>();

    /** What a task does with its input and output. */
    interface Body {
        void run(TaskIo io) throws IOException, InterruptedException;
    }

    private TaskIo(TaskFiles files, TaskAttemptContext context, String task) throws IOException {
        this.files = files;
        this.context = context;
        this.task = task;
        this.work = files.get(Work.NAME, Work.FORMAT)
                .orElseThrow(() -> new IOException("The job's staging directory is gone"));
        this.formats = work.shapes().stream()
                .map(shape -> shape.open(context.getConfiguration()))
                .toList();
    }

    /** Runs an attempt at the task of that name. */
    static void attempt(String task, TaskAttemptContext context, Body body) throws IOException, InterruptedException {
        XmlSafe.decode(context.getConfiguration());
        TaskFiles files = TaskFiles.of(context.getConfiguration());
        files.attempt(task, context, () -> {
            try (TaskIo io = new TaskIo(files, context, task)) {
                body.run(io);
            }
        });
    }

    List<Work.Input> inputs(int map) {
        return work.maps().get(map);
    }

    /** Reads a file to its end, and gives the number of its records. A failure to read names the file. */
    long read(Work.Input input, Format.Visitor visitor) throws IOException, InterruptedException {
        AtomicBoolean visiting = new AtomicBoolean();
        try {
            return formats.get(input.group()).read(new Path(input.path()), item -> {
                context.progress();
                visiting.setPlain(true);
                visitor.visit(item);
                visiting.setPlain(false);
            });
        } catch (IOException | RuntimeException e) {
            throw new IOException(
                    visiting.getPlain()
                            ? "The records of " + input.path() + " can't be written"
                            : input.path() + " can't be read",
                    e);
        }
    }

    Format.Sink sink(int group) throws IOException {
        Format.Sink sink = sinks.get(group);
        if (sink == null) {
            sink = formats.get(group).create(path(group));
            sinks.put(group, sink);
        }
        return sink;
    }

    private Path path(int group) {
        return new Path(
                new Path(files.directory(), context.getTaskAttemptID().toString()),
                "part-" + task + (group == 0 ? "" : "-" + group)
                        + formats.get(group).extension());
    }

    /** The attempt's last act: closes its files, counts their records by reading them back, and leaves its manifest. */
    void finish(long read, long duplicates, long keyless) throws IOException, InterruptedException {
        List<Merger.File> written = new ArrayList<>();
        for (int group : List.copyOf(sinks.keySet())) {
            requireNonNull(sinks.remove(group)).close();
            Path path = path(group);
            files.storage().sync(path);
            long size = files.storage().find(path).orElseThrow().size();
            written.add(new Merger.File(
                    path.toString(), size, read(new Work.Input(path.toString(), size, group), item -> {})));
        }
        files.put(task, Work.MANIFEST, new Merger.Merged(written, read, duplicates, keyless));
    }

    @Override
    public void close() {
        org.apache.hadoop.io.IOUtils.closeStreams(sinks.values().toArray(Closeable[]::new));
    }
}
