package io.camus.sweep.settings;

import static io.camus.core.settings.TopicSpelling.cleaned;

import io.camus.core.settings.Setting;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.mapred.JobConf;

/**
 * Finds one topic's settings. The original put the topic before some keys and after others, and a directory has
 * underscores where its Kafka topic has dots; all of those forms count.
 */
public final class PerTopicKeys {
    private static final Pattern BEFORE = Pattern.compile(
            "(.+)\\.(camus\\.sweeper\\.(?:avro\\.key\\.schema|key\\.fields|latest\\.field|use\\.all\\.attributes)|camus\\.output\\.schema)");
    private static final String RETENTION = "camus.sweeper.clean.retention.days.topic.";
    private static final String FILES = "reduce.count.override.";

    private PerTopicKeys() {}

    /** A key in the one form {@code <key>.<topic>}. */
    public static String normalized(String key) {
        Matcher before = BEFORE.matcher(key);
        if (before.matches()) {
            return before.group(2) + "." + before.group(1);
        } else if (key.startsWith(SweepSettings.SWEPT_RETENTION_DAYS.key())) {
            // As in the key for sources, the forms that end in .global and .topic.<topic> count.
            return key.replaceFirst("(?<=\\.retention\\.days)\\.(global$|topic(?=\\.))", "");
        } else if (key.startsWith(RETENTION)) {
            return SweepSettings.RETENTION_DAYS.key() + "." + key.substring(RETENTION.length());
        }
        return key.startsWith(FILES) ? SweepSettings.FILES.key() + "." + key.substring(FILES.length()) : key;
    }

    /** Rewrites every per-topic key of {@code conf} to that form. */
    public static void normalize(Configuration conf) {
        conf.getPropsWithPrefix("").forEach((key, value) -> {
            if (!normalized(key).equals(key)) {
                conf.set(normalized(key), value);
            }
        });
    }

    /** A normalized configuration as one topic sees it. */
    public static Configuration forTopic(Configuration conf, String topic) {
        Configuration own = new JobConf(conf);
        SweepSettings.CATALOG
                .settings()
                .filter(Setting::isPerTopic)
                .forEach(setting -> conf.getPropsWithPrefix(setting.key() + ".").forEach((name, value) -> {
                    if (cleaned(name).equals(cleaned(topic))) {
                        // A blank value counts too: it takes a topic out of the key that all others have.
                        if (setting.equals(SweepSettings.KEY_FIELDS)) {
                            own.unset(SweepSettings.KEY_SCHEMA.key());
                        } else if (setting.equals(SweepSettings.KEY_SCHEMA)) {
                            own.unset(SweepSettings.KEY_FIELDS.key());
                        }
                        own.set(setting.key(), value);
                    }
                }));
        return own;
    }

    /** The same for a topic with several names, of which a later one wins. */
    public static Configuration forTopic(Configuration conf, List<String> names) {
        Configuration own = conf;
        for (String name : names) {
            own = forTopic(own, name);
        }
        return own;
    }
}
