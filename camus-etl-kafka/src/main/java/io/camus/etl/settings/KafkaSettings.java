package io.camus.etl.settings;

import io.camus.core.settings.Setting;
import io.camus.core.settings.SettingGroup;
import io.camus.core.settings.SettingType;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import org.apache.hadoop.conf.Configuration;

/** Where to read, and how much. */
public final class KafkaSettings {
    private static final SettingType<List<String>> ADDRESSES = SettingType.LIST.map("host:port list", addresses -> {
        if (!addresses.stream()
                .allMatch(
                        address -> address.matches("(\\w+://)?[\\w.%\\[\\]:-]+:(\\d{1,4}|[1-5]\\d{4}|6[0-5]\\d{3})"))) {
            throw new IllegalArgumentException("expected host:port, or several separated by commas");
        }
        return addresses;
    });

    /** What no topic's name has, but a list in another notation does. A negated character class may hold anything. */
    private static final Pattern FOREIGN_NOTATION = Pattern.compile("[;\"']|[^!-~]|\\w=|^\\[[^\\]]*,[^\\]]*]$");

    private static final SettingType<List<Pattern>> TOPIC_PATTERNS =
            SettingType.PATTERNS.map(SettingType.PATTERNS.name(), patterns -> {
                patterns.forEach(pattern -> checkTopic(pattern.pattern()));
                return patterns;
            });
    static final SettingType<List<String>> TOPICS = SettingType.LIST.map(SettingType.LIST.name(), topics -> {
        topics.forEach(KafkaSettings::checkTopic);
        return topics;
    });

    public static final Setting<List<String>> BROKERS = Setting.of(
            "kafka.brokers",
            ADDRESSES,
            "",
            "Some of the cluster's brokers, as `host:port,host:port`. Required, unless `kafka.host.url` or `zookeeper.hosts` is set.");
    public static final Setting<String> HOST = Setting.of(
            "kafka.host.url", SettingType.TEXT, "", "One broker's host name. Used if `kafka.brokers` is empty.");
    public static final Setting<Integer> PORT = Setting.of(
            "kafka.host.port", SettingType.integer(1, 65_535), "10251", "The port that goes with `kafka.host.url`.");
    public static final Setting<String> ZOOKEEPER = Setting.of(
            "zookeeper.hosts",
            SettingType.TEXT,
            "",
            "The ZooKeeper that the brokers register in, as `host:port,host:port/chroot`; the chroot is optional. Used if `kafka.brokers` and `kafka.host.url` are empty. Each broker is reached at its first listener of the protocol in `kafka.properties.security.protocol`, or else PLAINTEXT.");
    public static final Setting<String> CLIENT_NAME = Setting.of(
            "kafka.client.name",
            SettingType.TEXT,
            "camus",
            "The client id that the brokers see. Other client settings [pass through](../operate/security.md#kafka) as `kafka.properties.<name>`.");
    public static final Setting<List<Pattern>> WHITELIST = Setting.of(
                    "kafka.whitelist.topics",
                    TOPIC_PATTERNS,
                    "",
                    "The topics to load; a pattern must match the whole name. Empty means all. Kafka's and the registry's internal topics are loaded only if named exactly.")
            .protective();
    public static final Setting<List<Pattern>> BLACKLIST = Setting.of(
                    "kafka.blacklist.topics", TOPIC_PATTERNS, "", "Topics to leave out, even if whitelisted.")
            .protective();
    public static final Setting<Boolean> MOVE_TO_EARLIEST = Setting.of(
            "kafka.move.to.earliest.offset",
            SettingType.BOOLEAN,
            "true",
            "When the log has moved from under the saved offset: true records the gap and loads what Kafka still has; false holds the partition.");
    public static final Setting<List<String>> MOVE_TO_LAST = Setting.of(
            "kafka.move.to.last.offset.list",
            TOPICS,
            "",
            "Topics, or `all`, that every run moves to the end of their logs without loading them. Each jump is recorded as a gap, and the run exits 3.");
    public static final Setting<Optional<Duration>> MAX_PULL_HOURS = Setting.of(
            "kafka.max.pull.hrs",
            SettingType.limit(Duration.ofHours(1)),
            "-1",
            "A partition stops for this run after the first record that is this many hours later than its first. -1: no limit.");
    public static final Setting<Optional<Duration>> MAX_PULL_MINUTES = Setting.of(
            "kafka.max.pull.minutes.per.task",
            SettingType.limit(Duration.ofMinutes(1)),
            "-1",
            "A task stops reading after this many minutes. -1: no limit.");
    public static final Setting<Optional<Duration>> MAX_HISTORICAL_DAYS = Setting.of(
                    "kafka.max.historical.days",
                    SettingType.limit(Duration.ofDays(1)),
                    "-1",
                    "Records whose event time is more days ago than this are dropped, and counted as skipped. -1: keep all.")
            .protective();
    public static final Setting<Integer> FETCH_BYTES = Setting.of(
            "kafka.fetch.buffer.size",
            SettingType.integer(1),
            "1048576",
            "Bytes per partition and fetch. Larger records still arrive.");
    public static final Setting<Duration> TIMEOUT = Setting.of(
            "kafka.timeout.value",
            SettingType.integer(100).map("integer", Duration::ofMillis),
            "30000",
            "Milliseconds to wait for a broker, or for ZooKeeper, before a partition is held, or the run fails.");

    public static final SettingGroup GROUP = SettingGroup.of(
            "Kafka",
            BROKERS,
            HOST,
            PORT,
            ZOOKEEPER,
            CLIENT_NAME,
            WHITELIST,
            BLACKLIST,
            MOVE_TO_EARLIEST,
            MOVE_TO_LAST,
            MAX_PULL_HOURS,
            MAX_PULL_MINUTES,
            MAX_HISTORICAL_DAYS,
            FETCH_BYTES,
            TIMEOUT);

    private KafkaSettings() {}

    private static void checkTopic(String topic) {
        if (FOREIGN_NOTATION.matcher(topic.replaceAll("\\[\\^[^\\]]*]", "")).find()) {
            throw new IllegalArgumentException(
                    "'" + topic + "' can't name a topic; put commas between topics, with no quotes or brackets");
        }
    }

    /** The event time before which a run drops records. Both are epoch milliseconds. */
    public static long oldestTime(Configuration conf, long now) {
        return MAX_HISTORICAL_DAYS.from(conf).map(age -> now - age.toMillis()).orElse(0L);
    }
}
