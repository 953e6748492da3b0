package io.camus.etl.settings;

import io.camus.core.CamusException;
import io.camus.core.settings.Setting;
import io.camus.core.storage.Volumes;
import java.io.IOException;
import java.util.List;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;

/** The job's directories, each with its scheme. */
public record Layout(Path destination, Path quarantine, Path base, Path history) {
    public static Layout of(Configuration conf) {
        Path destination = qualified(OutputSettings.DESTINATION, conf);
        Path quarantine = JobSettings.QUARANTINE
                .from(conf)
                .map(path -> Volumes.qualify(JobSettings.QUARANTINE, path, conf))
                .orElse(new Path(destination, "_quarantine"));
        return new Layout(
                destination, quarantine, qualified(JobSettings.BASE, conf), qualified(JobSettings.HISTORY, conf));
    }

    private static Path qualified(Setting<Path> setting, Configuration conf) {
        return Volumes.qualify(setting, setting.from(conf), conf);
    }

    /** Its name sorts before those of the original Camus's executions, so that the original never takes it for one. */
    public Path ledger() {
        return new Path(history, "0-ledger");
    }

    /** The layout that data files are placed in. */
    public Layout forData(Configuration conf) {
        return JobSettings.MOVE_DATA.from(conf)
                ? this
                : new Layout(new Path(destination, "_unmoved"), quarantine, base, history);
    }

    /** A topic's name as directories and file names have it. */
    public static String cleaned(String topic) {
        return topic.replace('.', '_');
    }

    /** Refuses a layout in which publishing would have to copy. */
    public void checkRenames(Configuration conf) throws IOException {
        for (Path target : List.of(destination, quarantine)) {
            if (!Volumes.canRename(base, target, conf)) {
                throw CamusException.usage(
                        "%s=%s is on another volume or encryption zone than %s, so files can't be published by an atomic rename. Nothing was touched. Put both on the same one."
                                .formatted(JobSettings.BASE.key(), base, target));
            }
        }
    }
}
