package io.camus.sweep.plan;

import io.camus.core.storage.Storage;
import io.camus.core.swept.AbsorbedList;
import io.camus.core.swept.SweptFiles;
import java.io.IOException;
import java.util.Comparator;
import java.util.List;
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
        SweepFolder folder,
        Path target,
        List<SourceFile> sources,
        boolean targetExists,
        List<Storage.Entry> entries,
        Optional<AbsorbedList> absorbed) {
    /** The marker of a swept directory that has all the records of its period. */
    public static final String MARKER = "_SUCCESS";

    public static FolderState read(Storage storage, TopicDirectories topic, SweepFolder folder) throws IOException {
        Path target = folder.in(topic.swept().orElseThrow());
        List<Storage.Entry> entries = storage.list(target);
        Optional<AbsorbedList> absorbed = entries.isEmpty() ? Optional.empty() : AbsorbedList.read(storage, target);
        return new FolderState(
                folder,
                target,
                folder.files(storage, topic.source()),
                !entries.isEmpty() || storage.exists(target),
                entries,
                absorbed);
    }

    /** The swept directory's data files, and anything else in it that readers would see. */
    public List<Storage.Entry> visible() {
        return entries.stream()
                .filter(entry -> !entry.isHidden())
                .sorted(Comparator.comparing(Storage.Entry::name))
                .toList();
    }

    /** Whether something else than a sweep of ours filled the swept directory, so that no one knows what is in it. */
    public boolean isForeign() {
        return absorbed.isEmpty() && !visible().isEmpty();
    }

    public boolean isMarked() {
        return absorbed.isPresent() && entry(MARKER).isPresent();
    }

    Optional<Storage.Entry> entry(String name) {
        return entries.stream().filter(entry -> entry.name().equals(name)).findFirst();
    }

    /** Why the swept directory is not as a sweep left it, and what to do about it. */
    public Optional<String> conflict() {
        return absorbed.flatMap(list -> list.missingOutput(entries))
                .map(name -> SweptFiles.missing(new Path(target, name)))
                .or(this::strayFile);
    }

    /** The same for a file that a swap would destroy. */
    public Optional<String> strayFile() {
        if (absorbed.isEmpty()) {
            return Optional.empty();
        }
        Set<String> outputs =
                absorbed.get().outputs().stream().map(AbsorbedList.Output::name).collect(Collectors.toSet());
        return visible().stream()
                .filter(entry -> !outputs.contains(entry.name()))
                .findFirst()
                .map(entry -> entry.path()
                        + " was not put there by a sweep. Move it away, or into the source folder to have it merged");
    }

    /** The same directory, as if it had absorbed nothing. */
    public FolderState emptied() {
        return new FolderState(
                folder,
                target,
                sources,
                targetExists,
                entries,
                Optional.of(new AbsorbedList(List.of(), List.of(), AbsorbedList.Dropped.NONE, false)));
    }
}
