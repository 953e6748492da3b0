package io.camus.sweep.swap;

import io.camus.core.CamusException;
import io.camus.core.Causes;
import io.camus.core.ExitCode;
import io.camus.core.cli.Table;
import io.camus.core.storage.Storage;
import io.camus.core.swept.Absorbed;
import io.camus.sweep.plan.Folder;
import io.camus.sweep.plan.FolderState;
import io.camus.sweep.plan.Topic;
import io.camus.sweep.plan.Window;
import io.camus.sweep.settings.SweepSettings;
import java.io.IOException;
import java.time.Clock;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.apache.hadoop.fs.Path;

/** Sweeps the folders of one topic, each as a transaction of its own: recover, look, merge, balance, swap. */
public final class TopicSweep {
    /** What to do with a swept directory that has no list of absorbed files. */
    public enum OnForeign {
        REPORT,
        ADOPT,
        REBUILD
    }

    /** One folder that was swept. {@code bytes} is the size of its new files. */
    public record Swept(
            String topic,
            String folder,
            long filesIn,
            long recordsIn,
            long recordsOut,
            long duplicates,
            long keyless,
            long filesOut,
            long bytes) {}

    private static final String SUCCESS = "_SUCCESS";

    private final Storage storage;
    private final Topic topic;
    private final Swaps swaps;
    private final Merger merger;
    private final String run;
    private final Clock clock;
    private final Consumer<Swept> results;
    private final BiConsumer<ExitCode, String> notes;

    /** A sweep that tells {@code results} of each folder that it sweeps, and {@code notes} of all else. */
    public TopicSweep(
            Storage storage,
            Topic topic,
            Merger merger,
            String run,
            Clock clock,
            Consumer<Swept> results,
            BiConsumer<ExitCode, String> notes) {
        this.storage = storage;
        this.topic = topic;
        this.swaps = new Swaps(storage, topic.swept().orElseThrow());
        this.merger = merger;
        this.run = run;
        this.clock = clock;
        this.results = results;
        this.notes = notes;
    }

    /**
     * Sweeps each ripe folder that has new files. One that fails does not stop the others.
     *
     * @param only the one folder to look at, in the window or not
     */
    public void sweep(Window window, Optional<String> only, OnForeign onForeign) throws IOException {
        Optional<SwapCommit> base = swaps.recover();
        // Fixed before this run's first commit, so that a first run takes no day of the past for a late one.
        long since = base.map(SwapCommit::since).orElse(Long.MAX_VALUE);
        int count = 0;
        for (Folder folder : window.ripe(storage, topic.source())) {
            if (only.isPresent() && !only.get().equals(folder.name())) {
                continue;
            }
            try {
                FolderState state = FolderState.read(storage, topic, folder);
                List<Absorbed.Source> fresh = state.fresh();
                boolean due = window.covers(folder)
                        || only.isPresent()
                        || state.absorbed().isPresent()
                        || fresh.stream().anyMatch(file -> file.modified() >= since)
                        || (state.isForeign() && onForeign != OnForeign.REPORT);
                if (due && !fresh.isEmpty()) {
                    base = sweep(state, base, run + "-" + count++, onForeign);
                }
            } catch (IOException e) {
                Optional<SwapCommit> newest = swaps.recover();
                if (newest.filter(commit -> !commit.run().startsWith(run)).isPresent() && !newest.equals(base)) {
                    throw new CamusException(
                            ExitCode.BUSY,
                            "Another sweep is at work on the topic, so this one changed nothing more.",
                            e);
                }
                notes.accept(
                        ExitCode.FAILED,
                        "%s could not be swept: %s. No record is lost. Mend the cause, and sweep again."
                                .formatted(
                                        folder.in(topic.source()),
                                        Causes.describe(e).replaceFirst("\\.$", "")));
                base = newest;
            }
        }
    }

    private Optional<SwapCommit> sweep(FolderState found, Optional<SwapCommit> base, String id, OnForeign onForeign)
            throws IOException {
        refuseNesting(found.target());
        FolderState state = found;
        if (state.isForeign() && onForeign == OnForeign.REPORT) {
            notes.accept(
                    ExitCode.ATTENTION,
                    "%s has no list of absorbed files, so it is taken to be the original Camus's, and is left alone: merging it with its own sources would double every record. Run 'sweep --adopt' to trust it, or 'sweep --rebuild' to make it again from the sources."
                            .formatted(state.target()));
            return base;
        } else if (state.isForeign() && onForeign == OnForeign.ADOPT) {
            state = adopt(state);
            if (state.fresh().isEmpty()) {
                return base;
            }
        }
        if (state.conflict().isPresent()) {
            throw new IOException(state.conflict().get());
        }
        List<Storage.Entry> inputs = new ArrayList<>(state.isForeign() ? List.of() : state.visible());
        state.fresh()
                .forEach(file -> inputs.add(new Storage.Entry(
                        topic.source().suffix("/" + file.path()), file.size(), false, file.modified())));

        Merger.Merged merged = merger.merge(inputs, swaps.workDirectory(base, id));
        if (merged.read() != merged.written() + merged.duplicates()) {
            throw new IOException(
                    "%d records were read, but %d were written and %d were duplicates, so nothing was swapped"
                            .formatted(merged.read(), merged.written(), merged.duplicates()));
        }
        assemble(state, merged, swaps.newDirectory(base, id));
        if (!Set.copyOf(FolderState.read(storage, topic, state.folder()).visible())
                .equals(Set.copyOf(state.visible()))) {
            throw new IOException(state.target() + " changed while it was being swept, so nothing was swapped");
        }
        SwapCommit.Previous previous = state.isForeign()
                ? SwapCommit.Previous.KEEP
                : state.targetExists() ? SwapCommit.Previous.DELETE : SwapCommit.Previous.NONE;
        SwapCommit commit = swaps.swap(base, id, state.folder().name(), previous, clock.millis());

        results.accept(new Swept(
                topic.name(),
                state.folder().name(),
                inputs.size(),
                merged.read(),
                merged.written(),
                merged.duplicates(),
                merged.keyless(),
                merged.files().size(),
                merged.files().stream().mapToLong(Merger.File::size).sum()));
        if (previous == SwapCommit.Previous.KEEP) {
            notes.accept(
                    ExitCode.OK,
                    "What %s held before is kept in %s/old. Delete it once you are sure that the sources were complete."
                            .formatted(state.target(), swaps.keptDirectory(commit)));
        }
        return Optional.of(commit);
    }

    /** An hour swept into a directory that holds its whole day would be there twice. */
    private void refuseNesting(Path target) throws IOException {
        for (Path outer = target.getParent();
                outer.depth() >= topic.swept().orElseThrow().depth();
                outer = outer.getParent()) {
            if (storage.list(outer).stream()
                    .anyMatch(entry -> !entry.isDirectory()
                            && (!Folder.isHidden(entry) || entry.name().equals(Absorbed.NAME)))) {
                throw new IOException(
                        "%s lies inside %s, which is a swept directory itself. Give each planner its own %s"
                                .formatted(target, outer, SweepSettings.DEST_SUBDIR.key()));
            }
        }
    }

    private void assemble(FolderState state, Merger.Merged merged, Path directory) throws IOException {
        storage.createDirectories(directory);
        List<Absorbed.Output> outputs = new ArrayList<>();
        for (Merger.File file : merged.files()) {
            Path path = new Path(file.path());
            storage.move(path, new Path(directory, path.getName()));
            outputs.add(new Absorbed.Output(path.getName(), file.size(), file.records()));
        }
        List<Absorbed.Source> sources = Stream.concat(
                        state.absorbed().stream().flatMap(list -> list.sources().stream()), state.fresh().stream())
                .toList();
        Absorbed.FORMAT.create(storage, new Path(directory, Absorbed.NAME), new Absorbed(sources, outputs));
        storage.createIfAbsent(new Path(directory, SUCCESS), new byte[0]);
    }

    /** Takes the directory to hold every source file that is older than all its own files, much as the original did. */
    private FolderState adopt(FolderState state) throws IOException {
        if (state.visible().stream().anyMatch(Storage.Entry::isDirectory)) {
            throw new IOException(
                    state.target()
                            + " has subdirectories, such as the original's copies in outlier/, so it can't be adopted. Use --rebuild");
        }
        long written = state.visible().stream()
                .mapToLong(Storage.Entry::modified)
                .min()
                .orElseThrow();
        List<Absorbed.Source> sources = state.sources().stream()
                .filter(file -> file.modified() <= written)
                .map(Absorbed.Source::adopted)
                .toList();
        List<Absorbed.Output> outputs = state.visible().stream()
                .map(entry -> new Absorbed.Output(entry.name(), entry.size(), -1))
                .toList();
        Absorbed.FORMAT.create(storage, new Path(state.target(), Absorbed.NAME), new Absorbed(sources, outputs));
        storage.createIfAbsent(new Path(state.target(), SUCCESS), new byte[0]);
        notes.accept(
                ExitCode.OK,
                "Adopted %s, as holding %s of %d. That is not proven, so the cleaner deletes them only with --yes."
                        .formatted(
                                state.target(),
                                Table.count(sources.size(), "source file"),
                                state.sources().size()));
        return FolderState.read(storage, topic, state.folder());
    }
}
