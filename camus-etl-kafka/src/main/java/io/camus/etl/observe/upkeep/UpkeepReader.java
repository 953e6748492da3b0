package io.camus.etl.observe.upkeep;

import io.camus.core.Causes;
import io.camus.core.note.ReloadNotices;
import io.camus.core.note.UpkeepNote;
import io.camus.core.note.UpkeepNotes;
import io.camus.core.settings.TopicSpelling;
import io.camus.core.storage.PathTree;
import io.camus.core.storage.Storage;
import io.camus.core.swept.StaleFolders;
import io.camus.etl.job.JobDirectories;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import org.apache.hadoop.fs.FSError;
import org.apache.hadoop.fs.Path;

/** Reads the {@link TopicUpkeep} of a job's topics from their roots. It needs none of the sweeper's settings. */
public record UpkeepReader(Storage storage, JobDirectories directories, Consumer<String> warnings) {
    private interface Reading<T> {
        T read() throws IOException;
    }

    /** Leaves out the topics of which there is nothing to tell. What can't be read is a warning, and hides nothing else. */
    public Map<String, TopicUpkeep> read(Collection<String> topics) {
        Map<String, TopicUpkeep> found = new TreeMap<>();
        topics.stream()
                .collect(Collectors.groupingBy(directories::rootOf))
                .forEach((root, own) -> readRoot(root, own, found));
        found.values().removeIf(TopicUpkeep.NONE::equals);
        return found;
    }

    private void readRoot(Path root, List<String> topics, Map<String, TopicUpkeep> found) {
        UpkeepNotes notes = new UpkeepNotes(storage, root);
        UpkeepNote note =
                attempt("The last sweeps and cleans", root, notes::read).orElse(UpkeepNote.EMPTY);
        // The notices come before the flags, since a notice goes only once the folders are flagged.
        Set<String> reloading = attempt("The unfinished reloads", root, new ReloadNotices(storage, root)::topics)
                .orElse(Set.of());
        Map<String, List<UpkeepNote.Sweep>> sweeps = byTopic(note.sweeps());
        Map<String, List<UpkeepNote.Clean>> cleans = byTopic(note.cleans());
        for (String topic : topics) {
            String inPaths = TopicSpelling.cleaned(topic);
            List<UpkeepNote.Sweep> own = sweeps.getOrDefault(inPaths, List.of());
            found.put(
                    topic,
                    new TopicUpkeep(
                            own,
                            cleans.getOrDefault(inPaths, List.of()),
                            staleFolders(own, notes),
                            reloading.contains(topic)));
        }
    }

    private List<String> staleFolders(List<UpkeepNote.Sweep> sweeps, UpkeepNotes notes) {
        List<String> stale = new ArrayList<>();
        for (Path swept : sweeps.stream()
                .flatMap(sweep -> sweep.paths().stream())
                .map(notes::resolve)
                .toList()) {
            attempt("The stale folders", swept, new StaleFolders(storage, swept)::current)
                    .ifPresent(flags -> flags.keySet()
                            .forEach(folder ->
                                    stale.add(PathTree.below(swept, folder).toString())));
        }
        return stale;
    }

    private <T> Optional<T> attempt(String subject, Path place, Reading<T> reading) {
        try {
            return Optional.of(reading.read());
        } catch (IOException | RuntimeException | FSError e) {
            warnings.accept(
                    "%s under %s are not shown: %s. Check that this user can read there. The next sweep or clean replaces a damaged note."
                            .formatted(subject, place, Causes.asClause(Causes.describe(e))));
            return Optional.empty();
        }
    }

    private static <E extends UpkeepNote.Entry> Map<String, List<E>> byTopic(List<E> entries) {
        return entries.stream().collect(Collectors.groupingBy(UpkeepNote.Entry::topic));
    }
}
