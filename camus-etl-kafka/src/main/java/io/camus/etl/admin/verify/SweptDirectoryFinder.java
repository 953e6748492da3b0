package io.camus.etl.admin.verify;

import io.camus.core.destination.StagedFile;
import io.camus.core.settings.TopicSpelling;
import io.camus.core.storage.PathTree;
import io.camus.core.storage.Storage;
import io.camus.core.swept.StaleFolders;
import io.camus.core.swept.SweptDirectories;
import io.camus.etl.job.JobDirectories;
import io.camus.etl.run.commit.CommitHistory;
import io.camus.etl.settings.LoadCatalog;
import io.camus.etl.settings.TopicPlacement;
import java.io.IOException;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import java.util.SortedSet;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.Collectors;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;

/** Finds the swept directories of a topic, from where the settings and the retained commits put its files. */
public final class SweptDirectoryFinder {
    private final Storage storage;
    private final JobDirectories jobDirectories;
    private final Configuration conf;
    private final Map<String, Set<String>> published;

    public SweptDirectoryFinder(
            Storage storage, JobDirectories jobDirectories, Configuration conf, CommitHistory history) {
        this.storage = storage;
        this.jobDirectories = jobDirectories;
        this.conf = conf;
        this.published = history.files().stream()
                .filter(file -> file.kind() == StagedFile.Kind.DATA)
                .collect(Collectors.groupingBy(
                        file -> file.partition().topic(),
                        Collectors.mapping(StagedFile::directory, Collectors.toSet())));
    }

    /** The directories with a list of absorbed files. */
    public SortedSet<Path> of(String topic) throws IOException {
        SortedSet<Path> swept = new TreeSet<>();
        for (Path root : rootsOf(topic)) {
            SweptDirectories.listsIn(storage, root)
                    .forEach(list -> swept.add(list.path().getParent()));
        }
        return swept;
    }

    /** Those that a reload has made stale and no sweep has made again, each with the words for it. */
    Map<Path, String> stale(String topic) throws IOException {
        Map<Path, String> stale = new TreeMap<>();
        for (Path root : rootsOf(topic)) {
            new StaleFolders(storage, root)
                    .current().keySet().stream()
                            .map(folder -> PathTree.below(root, folder))
                            .forEach(
                                    directory -> stale.put(
                                            directory,
                                            directory
                                                    + " still holds records that a reload has replaced. Run the sweep command."));
        }
        return stale;
    }

    /** The directories, such as daily, that hold those. */
    private SortedSet<Path> rootsOf(String topic) throws IOException {
        Path root = jobDirectories.rootOf(topic);
        Set<String> directories = new HashSet<>(published.getOrDefault(topic, Set.of()));
        directories.add(root + "/" + TopicSpelling.cleaned(topic));
        directories.add(root + "/"
                + TopicPlacement.of(topic, "", LoadCatalog.CATALOG.forTopic(conf, topic))
                        .directory());
        Set<Path> searched = new HashSet<>();
        SortedSet<Path> swept = new TreeSet<>();
        for (String directory : directories) {
            for (Path above = new Path(directory);
                    above != null && above.depth() >= root.depth() && searched.add(above);
                    above = above.getParent()) {
                swept.addAll(SweptDirectories.rootsOf(storage, above));
            }
        }
        return swept;
    }
}
