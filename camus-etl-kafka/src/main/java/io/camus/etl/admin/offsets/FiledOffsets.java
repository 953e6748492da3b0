package io.camus.etl.admin.offsets;

import io.camus.core.layout.DataFileName;
import io.camus.core.settings.TopicSpelling;
import io.camus.core.storage.PathTree;
import io.camus.core.storage.Storage;
import io.camus.core.swept.AbsorbedList;
import io.camus.core.swept.CleanReceipt;
import io.camus.etl.admin.replay.QuarantineReplay;
import io.camus.etl.admin.verify.SweptDirectoryFinder;
import io.camus.etl.job.JobEnvironment;
import io.camus.etl.quarantine.QuarantineFile;
import io.camus.etl.run.commit.CommitHistory;
import io.camus.etl.settings.LoadCatalog;
import io.camus.etl.settings.TopicPlacement;
import java.io.IOException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.Consumer;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;

/** Finds how far a topic is loaded from the names of its files: those that are published, quarantined, swept or cleaned. */
final class FiledOffsets {
    private final JobEnvironment job;
    /** The files of the roots that had to be searched whole, since their topics have no directories of their own. */
    private final Map<Path, List<Storage.Entry>> roots = new HashMap<>();

    FiledOffsets(JobEnvironment job) {
        this.job = job;
    }

    /**
     * The highest next offset of each partition that has a file.
     *
     * @param logBegan files from before this time, in epoch milliseconds, have the offsets of another log
     */
    Map<Integer, Long> of(String topic, long logBegan) throws IOException {
        Map<Integer, Long> next = new TreeMap<>();
        Consumer<String> byName = name -> DataFileName.parse(name)
                .filter(parsed -> parsed.topic().equals(TopicSpelling.cleaned(topic)) && parsed.endOffset() > 0)
                .ifPresent(parsed -> next.merge(parsed.partition(), parsed.endOffset(), Math::max));
        Configuration conf = LoadCatalog.CATALOG.forTopic(job.conf(), topic);
        Path root = job.directories().forData(conf).rootOf(topic);
        // The layout may have been another, so the topic's usual directory counts too.
        for (String directory :
                new TreeSet<>(List.of(TopicPlacement.of(topic, "", conf).directory(), TopicSpelling.cleaned(topic)))) {
            for (Storage.Entry file : directory.isEmpty()
                    ? filesIn(root)
                    : PathTree.files(job.storage(), PathTree.below(root, directory))) {
                if (file.path().getParent().getName().equals(CleanReceipt.DIRECTORY)
                        && file.name().endsWith(CleanReceipt.EXTENSION)
                        && logBegan == 0) {
                    CleanReceipt.FORMAT
                            .read(job.storage(), file.path())
                            .files()
                            .forEach(gone -> byName.accept(
                                    gone.path().substring(gone.path().lastIndexOf('/') + 1)));
                } else if (file.modified() >= logBegan
                        && !PathTree.isWithin(file.path(), job.directories().base())) {
                    byName.accept(file.name());
                }
            }
        }
        for (Path swept :
                new SweptDirectoryFinder(job.storage(), job.directories(), job.conf(), CommitHistory.EMPTY).of(topic)) {
            AbsorbedList.read(job.storage(), swept).stream()
                    .flatMap(list -> list.sources().stream())
                    .filter(source -> logBegan == 0 || source.modified() >= logBegan)
                    .forEach(source -> byName.accept(source.fileName()));
        }
        return next;
    }

    /** The same for its quarantine, with the files that were replayed or accepted. */
    Map<Integer, Long> quarantined(String topic, long logBegan) throws IOException {
        Map<Integer, Long> next = new TreeMap<>();
        for (Storage.Entry file :
                PathTree.files(job.storage(), new Path(job.directories().quarantine(), topic))) {
            if (file.modified() >= logBegan
                    && !file.path().getParent().getName().equals(QuarantineReplay.Mode.REWIND.directory())) {
                QuarantineFile.of(topic, file)
                        .ifPresent(found -> next.merge(found.partition().partition(), found.endOffset(), Math::max));
            }
        }
        return next;
    }

    private List<Storage.Entry> filesIn(Path root) throws IOException {
        if (!roots.containsKey(root)) {
            roots.put(root, PathTree.files(job.storage(), root));
        }
        return roots.getOrDefault(root, List.of());
    }
}
