package io.camus.sweep.plan;

import io.camus.core.CamusException;
import io.camus.core.ExitCode;
import io.camus.core.note.ReloadNotices;
import io.camus.core.storage.PathTree;
import io.camus.core.storage.Storage;
import io.camus.core.swept.StaleFolders;
import io.camus.core.swept.SweptDirectories;
import java.io.IOException;
import java.util.Optional;
import java.util.SortedMap;
import org.apache.hadoop.fs.Path;

/** Keeps sweeps and cleans away from files that a reload is replacing or counts on. */
public record ReloadGuard(Storage storage, TopicDirectories topic) {
    /** Ends the work on the topic, as busy, while a reload has not published its commit. */
    public void requireNoReload() throws IOException {
        Optional<Path> notice = ReloadNotices.findFor(storage, topic.source());
        if (notice.isPresent()) {
            throw new CamusException(
                    ExitCode.BUSY,
                    "A reload is at work on it (" + notice.get()
                            + "), so it is left alone. If that reload has died, the next load run finishes or drops it.",
                    null);
        }
    }

    /** The same until the swept directories have been made again. The notice comes first, since it goes only once they are flagged. */
    public void requireNoStaleFolder() throws IOException {
        requireNoReload();
        for (Path swept : SweptDirectories.rootsOf(storage, topic.directory())) {
            SortedMap<String, StaleFolders.Flag> stale = new StaleFolders(storage, swept).current();
            if (!stale.isEmpty()) {
                throw new CamusException(
                        ExitCode.BUSY,
                        PathTree.below(swept, stale.firstKey())
                                + " has to be made again from its sources after a reload, so nothing was deleted. Run the sweep command.",
                        null);
            }
        }
    }
}
