package io.camus.etl.admin.reload;

import io.camus.core.CamusException;
import io.camus.core.Causes;
import io.camus.core.ExitCode;
import io.camus.core.cli.CommandRequest;
import io.camus.core.destination.StagedFile;
import io.camus.core.storage.PathTree;
import io.camus.etl.settings.LoadCatalog;
import io.camus.sweep.SweptTopic;
import java.io.IOException;
import java.util.List;
import java.util.Set;
import java.util.SortedSet;
import java.util.TreeSet;
import java.util.function.BiConsumer;
import java.util.stream.Collectors;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;

/** The folders of one swept directory that lose or get records by a reload, and so are swept again. */
record Resweep(SweptTopic swept, SortedSet<String> folders) {
    static Resweep of(SweptTopic swept, ReloadScope scope, List<StagedFile> added, Configuration conf)
            throws IOException {
        SortedSet<String> folders = new TreeSet<>();
        scope.stale().stream()
                .filter(day -> day.topic().directory().equals(swept.directory()))
                .forEach(day -> folders.add(day.folder().name()));
        Set<Path> cleaned = swept.cleaned().stream().map(Path::getParent).collect(Collectors.toSet());
        List<Path> filled = added.stream()
                .map(file -> new Path(file.directory()))
                .distinct()
                .toList();
        // A day whose sources were cleaned has been swept, even if its directory is lost.
        folders.addAll(swept.foldersOf(filled.stream().filter(cleaned::contains).toList(), conf));
        for (String folder : swept.foldersOf(filled, conf)) {
            if (swept.stateOf(folder).absorbed().isPresent()) {
                folders.add(folder);
            }
        }
        return new Resweep(swept, folders);
    }

    /** This comes before the commit, so that nothing which follows it needs the sweeper. If the commit fails, the next sweep puts the markers back. */
    void unmark() throws IOException {
        for (String folder : folders) {
            swept.unmark(folder);
        }
    }

    /** Sweeps them, and any that an earlier reload has left stale. It gives the directories that are still stale afterwards. */
    List<Path> sweep(CommandRequest request, BiConsumer<ExitCode, String> notes) throws IOException {
        SortedSet<String> due = new TreeSet<>(folders);
        due.addAll(swept.stale().current().keySet());
        if (due.isEmpty()) {
            return List.of();
        }
        String left =
                "The reload is committed, but %s has no marker on these days until the next sweep makes them again: %s."
                        .formatted(swept.directory(), String.join(", ", due));
        try {
            if (swept.canSweep(request.conf())) {
                swept.sweep(request.with(LoadCatalog.SECRETS.blanked(request.conf()), request.run()), due, notes);
            } else {
                notes.accept(ExitCode.ATTENTION, left);
            }
        } catch (CamusException | IOException e) {
            notes.accept(ExitCode.FAILED, Causes.asClause(Causes.describe(e)) + ". " + left);
        }
        return swept.stale().current().keySet().stream()
                .map(folder -> PathTree.below(swept.directory(), folder))
                .toList();
    }
}
