package io.camus.etl.task.write;

import com.linkedin.camus.etl.Partitioner;
import com.linkedin.camus.etl.kafka.common.EtlKey;
import io.camus.core.layout.LayoutSettings;
import io.camus.core.mapreduce.Plugins;
import io.camus.core.settings.TopicSpelling;
import io.camus.etl.job.JobDirectories;
import io.camus.etl.settings.BuiltInPlugins;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.function.LongFunction;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.mapreduce.JobContext;

/** Asks a topic's partitioner for the directory of a time, with no record in hand. */
public final class TimeDirectories implements LongFunction<String> {
    private final Partitioner partitioner;
    private final JobContext context;
    private final JobDirectories directories;
    private final EtlKey key;
    private final Map<String, String> byBucket = new HashMap<>();

    private TimeDirectories(Partitioner partitioner, JobContext context, JobDirectories directories, String topic) {
        this.partitioner = partitioner;
        this.context = context;
        this.directories = directories.forTopic(topic);
        this.key = new EtlKey(topic, "0", 0);
    }

    /** Nothing if the partitioner makes its own buckets, which may follow more than the time. */
    public static Optional<TimeDirectories> of(String topic, JobContext context, JobDirectories directories) {
        Configuration conf = context.getConfiguration();
        Class<? extends Partitioner> type = Plugins.load(
                LayoutSettings.PARTITIONER.key(), LayoutSettings.partitioner(conf), Partitioner.class, conf);
        boolean byTimeAlone = type.getName().equals(BuiltInPlugins.TEMPLATE_PARTITIONER)
                ? LayoutSettings.template(conf).isByTimeAlone()
                : Arrays.stream(type.getMethods())
                        .filter(method -> method.getName().equals("encodePartition"))
                        .map(method -> method.getDeclaringClass().getName())
                        .allMatch(BuiltInPlugins.TIME_BUCKET_PARTITIONERS::contains);
        if (!byTimeAlone || placesByKafkaPartition(type)) {
            return Optional.empty();
        }
        Partitioner partitioner = Plugins.create(type);
        partitioner.setConf(conf);
        return Optional.of(new TimeDirectories(partitioner, context, directories, topic));
    }

    private static boolean placesByKafkaPartition(Class<?> type) {
        Class<?> early = com.linkedin.camus.coders.Partitioner.class;
        return early.isAssignableFrom(type)
                && Arrays.stream(type.getMethods())
                        .filter(method ->
                                method.getName().equals("generatePartitionedPath") && method.getParameterCount() == 5)
                        .anyMatch(method -> !method.getDeclaringClass().equals(early));
    }

    @Override
    public String apply(long time) {
        key.setTime(time);
        return byBucket.computeIfAbsent(
                partitioner.encodePartition(context, key),
                bucket -> SafePaths.directory(
                                directories,
                                partitioner.generatePartitionedPath(
                                        context, TopicSpelling.cleaned(key.getTopic()), bucket))
                        .toString());
    }
}
