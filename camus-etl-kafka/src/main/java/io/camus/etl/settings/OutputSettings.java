package io.camus.etl.settings;

import io.camus.core.layout.LayoutSettings;
import io.camus.core.settings.Setting;
import io.camus.core.settings.SettingGroup;
import io.camus.core.settings.SettingType;
import io.camus.formats.FileFormats;
import io.camus.formats.file.Compression;
import io.camus.formats.file.FormatOptions;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;

/** The settings of the built-in writers and partitioners. */
public final class OutputSettings {
    public static final Setting<Path> DESTINATION = Setting.required(
                    "etl.destination.path",
                    SettingType.PATH,
                    "The directory that gets one directory of data files per topic.")
            .perTopic();

    public static final Setting<Integer> PARTITION_MINUTES = Setting.of(
                    "etl.output.file.time.partition.mins",
                    SettingType.integer(1),
                    "60",
                    "The span of event time that one file covers, in minutes.")
            .perTopic();

    public static final Setting<Long> ROLL_BYTES = Setting.of(
                    "camus.output.file.max.bytes",
                    SettingType.number(1 << 10, Long.MAX_VALUE),
                    "268435456",
                    "A data file that reaches about this size is closed, and another begun. For a plugin's writer, the"
                            + " size is that of the records it was given.")
            .perTopic();
    public static final Setting<Boolean> COMPRESS = Setting.of(
                    "mapred.output.compress",
                    SettingType.BOOLEAN,
                    "false",
                    "Whether data files are compressed. `mapreduce.output.fileoutputformat.compress` is the same key.")
            .perTopic();

    public static final Setting<Compression> CODEC = Setting.of(
                    "etl.output.codec",
                    SettingType.TEXT.map("codec", Compression::parse),
                    "deflate",
                    "`deflate`, `gzip`, `snappy` or `zstd`, used when `mapred.output.compress` is true. For Avro,"
                            + " `gzip` means `deflate`; for Parquet, `deflate` means `gzip`.")
            .perTopic();

    public static final Setting<Integer> DEFLATE_LEVEL = Setting.of(
                    "etl.deflate.level",
                    SettingType.integer(0, 9),
                    "6",
                    "The level of `deflate` and `gzip`: 1 is fastest, 9 is smallest.")
            .perTopic();

    public static final Setting<Integer> SYNC_INTERVAL = Setting.of(
            "etl.avro.writer.sync.interval",
            SettingType.integer(32, 1 << 30),
            "64000",
            "The size of an Avro block before compression, in bytes.");

    public static final Setting<String> DELIMITER = Setting.of(
                    "etl.output.record.delimiter",
                    SettingType.EXACT_TEXT,
                    "\n",
                    "What follows each record in a text file. In a SequenceFile the default is nothing.")
            .perTopic();

    public static final SettingGroup GROUP = SettingGroup.of(
            "Output",
            DESTINATION,
            LayoutSettings.SUB_DIR,
            LayoutSettings.TIME_ZONE,
            PARTITION_MINUTES,
            ROLL_BYTES,
            COMPRESS,
            CODEC,
            DEFLATE_LEVEL,
            SYNC_INTERVAL,
            DELIMITER);

    private OutputSettings() {}

    public static Compression compression(Configuration conf) {
        return COMPRESS.from(conf) ? CODEC.from(conf) : Compression.NONE;
    }

    /** The file formats, given the configuration as a topic sees it. */
    public static FileFormats formats(Configuration conf) {
        return new FileFormats(new FormatOptions(
                DEFLATE_LEVEL.from(conf),
                SYNC_INTERVAL.from(conf),
                FormatOptions.LARGEST_ROW_GROUP_BYTES,
                DELIMITER.from(conf),
                conf));
    }
}
