package io.camus.etl.load;

import com.linkedin.camus.etl.kafka.common.EtlKey;
import io.camus.core.mapreduce.Plugins;
import io.camus.core.storage.Parallel;
import io.camus.core.storage.SchemeStorage;
import io.camus.core.storage.Scratch;
import io.camus.core.storage.Storage;
import io.camus.etl.model.PartitionId;
import io.camus.etl.model.StagedFile;
import io.camus.etl.settings.JobSettings;
import io.camus.etl.settings.Layout;
import io.camus.etl.settings.ReportSettings;
import java.io.Closeable;
import java.io.IOException;
import java.io.OutputStream;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import java.util.Set;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.mapreduce.TaskAttemptContext;

/** What the ranges of one task attempt share: its directory, its plugins, and its allowance of open files. */
public final class Workspace implements Closeable {
    private final TaskAttemptContext context;
    private final Path directory;
    private final Layout layout;
    private final Storage storage;
    private final long oldestTime;
    private final int rejectionsShown;
    private final OpenFiles openFiles;
    private final Scratch scratch = new Scratch();
    private final Map<String, TopicPlugins> plugins = new HashMap<>();
    private final IdentityHashMap<Configuration, Properties> properties = new IdentityHashMap<>();
    private int directories;

    /**
     * Makes a workspace.
     *
     * @param directory where this attempt alone writes
     * @param oldestTime the event time, in epoch milliseconds, before which records are dropped
     */
    public Workspace(TaskAttemptContext context, Path directory, Layout layout, long oldestTime) {
        Configuration conf = context.getConfiguration();
        this.context = context;
        this.directory = directory;
        this.layout = layout.forData(conf);
        this.storage = new SchemeStorage(conf);
        this.oldestTime = oldestTime;
        this.rejectionsShown = ReportSettings.REJECTIONS_SHOWN.from(conf);
        this.openFiles = new OpenFiles(JobSettings.MAX_OPEN_FILES.from(conf), JobSettings.WRITER_MEMORY.from(conf));
    }

    /** Begins a range. Throws {@link TopicHeldException} if the topic's plugins can't be set up. */
    public RangeLoader newLoader(PartitionId partition, int leader) {
        TopicPlugins topic = plugins.computeIfAbsent(
                partition.topic(), name -> TopicPlugins.start(name, context, this::propertiesOf));
        EtlKey key = new EtlKey(partition.topic(), Integer.toString(leader), partition.partition());
        return new RangeLoader(
                topic,
                new Buckets(this, topic, key),
                newRejects(partition),
                new AuditTally(partition.topic(), context.getConfiguration()),
                oldestTime);
    }

    /** Most topics share a configuration, whose thousand keys are slow to resolve. Each gets a copy, which it may change. */
    private Properties propertiesOf(Configuration conf) {
        return (Properties)
                properties.computeIfAbsent(conf, Plugins::properties).clone();
    }

    public Rejects newRejects(PartitionId partition) {
        return new Rejects(this, partition, rejectionsShown);
    }

    /** Makes files survive a power cut, which they must before a commit names them. */
    public void sync(List<StagedFile> files) throws IOException {
        if (files.isEmpty()) {
            return;
        }
        Set<Path> paths = new LinkedHashSet<>();
        files.forEach(file -> paths.addAll(List.of(new Path(file.staged()), new Path(file.staged()).getParent())));
        paths.addAll(List.of(directory, directory.getParent()));
        new Parallel(8).map(paths, path -> {
            storage.sync(path);
            return path;
        });
    }

    /** A new, empty directory for one file. */
    Path newDirectory() throws IOException {
        Path fresh = new Path(directory, Integer.toString(directories++));
        if (!fresh.getFileSystem(context.getConfiguration()).mkdirs(fresh)) {
            throw new IOException("Can't create " + fresh);
        }
        return fresh;
    }

    OutputStream create(Path file) throws IOException {
        return file.getFileSystem(context.getConfiguration()).create(file, false);
    }

    /** The one file that a writer left in its directory. */
    Storage.Entry fileIn(Path fresh) throws IOException {
        List<Storage.Entry> files = storage.list(fresh).stream()
                .filter(entry -> !entry.name().endsWith(".crc"))
                .toList();
        if (files.size() != 1 || files.get(0).isDirectory()) {
            throw new IOException("A writer must leave exactly one file in its work path, but " + fresh + " holds "
                    + files.stream().map(Storage.Entry::name).toList());
        }
        return files.get(0);
    }

    Layout layout() {
        return layout;
    }

    OpenFiles openFiles() {
        return openFiles;
    }

    Scratch scratch() {
        return scratch;
    }

    @Override
    public void close() {
        scratch.close();
    }
}
