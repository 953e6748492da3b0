package io.camus.sweep.plan;

import static java.util.Objects.requireNonNull;

import io.camus.core.storage.Storage;
import io.camus.core.swept.Absorbed;
import java.io.IOException;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import org.apache.hadoop.fs.Path;

/**
 * A folder's source files beside its swept directory.
 *
 * @param entries all that the swept directory holds
 */
public record FolderState(
        Folder folder,
        Path source,
        Path target,
        List<Absorbed.Source> sources,
        boolean targetExists,
        List<Storage.Entry> entries,
        Optional<Absorbed> absorbed) {
    public static FolderState read(Storage storage, Topic topic, Folder folder) throws IOException {
        Path target = folder.in(topic.swept().orElseThrow());
        List<Storage.Entry> entries = storage.list(target);
        Optional<Absorbed> absorbed = entries.isEmpty() ? Optional.empty() : Absorbed.read(storage, target);
        return new FolderState(
                folder,
                topic.source(),
                target,
                folder.files(storage, topic.source()),
                !entries.isEmpty() || storage.exists(target),
                entries,
                absorbed);
    }

    /** The swept directory's data files, and anything else in it that readers would see. */
    public List<Storage.Entry> visible() {
        return entries.stream()
                .filter(entry -> !Folder.isHidden(entry))
                .sorted(Comparator.comparing(Storage.Entry::name))
                .toList();
    }

    /** Whether something else than a sweep of ours filled the swept directory, so that no one knows what is in it. */
    public boolean isForeign() {
        return absorbed.isEmpty() && !visible().isEmpty();
    }

    /** The source files that are not yet absorbed. A listed name with another size counts as one, and as a conflict. */
    public List<Absorbed.Source> fresh() {
        Map<String, Absorbed.Source> listed =
                absorbed.map(Absorbed::sourcesByPath).orElse(Map.of());
        return sources.stream()
                .filter(file -> !listed.containsKey(file.path())
                        || requireNonNull(listed.get(file.path())).size() != file.size())
                .toList();
    }

    /** Why sweeping this folder again could lose or double records, and what to do about it. */
    public Optional<String> conflict() {
        if (absorbed.isEmpty()) {
            return Optional.empty();
        }
        Absorbed list = absorbed.get();
        Set<String> outputs = list.outputs().stream().map(Absorbed.Output::name).collect(Collectors.toSet());
        Set<String> listed = list.sourcesByPath().keySet();
        return list.missingOutput(entries)
                .map(
                        name -> target + "/" + name
                                + " is missing or has another size than when it was swept. Restore it or, if all sources are still there, delete the directory")
                .or(
                        () -> visible().stream()
                                .filter(entry -> !outputs.contains(entry.name()))
                                .findFirst()
                                .map(
                                        entry -> entry.path()
                                                + " was not put there by a sweep. Move it away, or into the source folder to have it merged"))
                .or(
                        () -> fresh().stream()
                                .filter(file -> listed.contains(file.path()))
                                .findFirst()
                                .map(
                                        file -> source + "/" + file.path()
                                                + " has changed since it was absorbed. If all its records are new, rename it; otherwise move it away"));
    }
}
