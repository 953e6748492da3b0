package io.camus.etl.settings;

import io.camus.core.layout.LayoutSettings;
import io.camus.core.mapreduce.JobRunner;
import io.camus.core.settings.Setting;
import io.camus.core.settings.SettingGroup;
import io.camus.core.settings.SettingType;
import io.camus.core.store.RunLock;
import java.util.Optional;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;

/** The job's state, its tasks and its plugins. */
public final class JobSettings {
    public static final Setting<Path> BASE = Setting.required(
            "etl.execution.base.path",
            SettingType.PATH,
            "Where runs stage their files. It must be on the same volume as the destination.");
    public static final Setting<Path> HISTORY = Setting.required(
            "etl.execution.history.path", SettingType.PATH, "Where the ledger lies. Each job needs its own.");
    public static final Setting<Optional<Path>> QUARANTINE = Setting.optional(
                    "camus.quarantine.path",
                    SettingType.PATH,
                    "Where bad records are kept, by topic. If not set, `_quarantine` under the destination.")
            .protective();
    public static final Setting<Integer> RETAINED_COMMITS = Setting.of(
            "camus.ledger.retained.commits", SettingType.integer(1), "100", "How many commits the ledger keeps.");

    public static final Setting<Boolean> MOVE_DATA = Setting.of(
            "etl.run.move.data",
            SettingType.BOOLEAN,
            "true",
            "False publishes into `_unmoved` under the destination, where readers do not look and nothing is deleted. The offsets advance all the same.");
    public static final SettingGroup STATE =
            SettingGroup.of("State", BASE, HISTORY, QUARANTINE, RETAINED_COMMITS, RunLock.MAX_AGE, MOVE_DATA);

    public static final Setting<String> NAME =
            Setting.of("camus.job.name", SettingType.TEXT, "Camus Job", "The name of the MapReduce job.");
    public static final Setting<Integer> MAX_TASKS = Setting.of(
            "mapred.map.tasks",
            SettingType.integer(1),
            "30",
            "The most map tasks in a run. The local runner uses at most one per core.");
    public static final Setting<Long> MIN_TASK_BYTES = Setting.of(
            "camus.task.min.bytes",
            SettingType.number(1, Long.MAX_VALUE),
            "67108864",
            "A run gets one task for each such amount of estimated data.");
    public static final Setting<Integer> MAX_OPEN_FILES = Setting.of(
            "camus.task.max.open.files",
            SettingType.integer(1),
            "64",
            "The most data files that a task has open. Records for further files wait on local disk.");
    public static final Setting<Long> WRITER_MEMORY = Setting.of(
            "camus.task.writer.memory.bytes",
            SettingType.number(1 << 20, Long.MAX_VALUE),
            "67108864",
            "The memory that a task's open files may hold together.");
    public static final SettingGroup TASKS = SettingGroup.of(
            "Tasks",
            NAME,
            MAX_TASKS,
            MIN_TASK_BYTES,
            MAX_OPEN_FILES,
            WRITER_MEMORY,
            JobRunner.LOCAL_SLOTS,
            JobRunner.TASK_TIMEOUT);

    public static final Setting<String> DECODER = Setting.of(
                    "camus.message.decoder.class",
                    SettingType.CLASS,
                    "io.confluent.camus.etl.kafka.coders.AvroMessageDecoder",
                    "The `MessageDecoder`. With a registry class and no `schema.registry.url`, the default is `KafkaAvroMessageDecoder`.")
            .perTopic();
    public static final Setting<String> WRITER = Setting.of(
                    "etl.record.writer.provider.class",
                    SettingType.CLASS,
                    "com.linkedin.camus.etl.kafka.common.AvroRecordWriterProvider",
                    "The `RecordWriterProvider`.")
            .perTopic();

    public static final Setting<String> ALLOCATOR = Setting.of(
            "camus.work.allocator.class",
            SettingType.CLASS,
            "com.linkedin.camus.workallocater.BaseAllocator",
            "The `WorkAllocator`.");
    public static final SettingGroup PLUGINS =
            SettingGroup.of("Plugins", DECODER, WRITER, LayoutSettings.PARTITIONER, ALLOCATOR);

    private JobSettings() {}

    /** The name of the partitioner class, whose default depends on whether a template is set. */

    /** The name of the decoder class, whose default depends on the kind of registry that is set. */
    public static String decoder(Configuration conf) {
        boolean byRegistryClass = conf.get(DECODER.key(), "").isBlank()
                && conf.get(DecodeSettings.REGISTRY_URL.key(), "").isBlank()
                && RegistrySettings.CLASS.from(conf).isPresent();
        return byRegistryClass ? "com.linkedin.camus.etl.kafka.coders.KafkaAvroMessageDecoder" : DECODER.from(conf);
    }
}
