package io.camus.core.destination;

import static java.util.Objects.requireNonNull;

import io.camus.core.Causes;
import io.camus.core.storage.ParallelIo;
import io.camus.core.storage.Storage;
import java.io.IOException;
import java.nio.file.NoSuchFileException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Collectors;
import org.apache.hadoop.fs.Path;

/** Renames the files of a commit into place. Any number of drivers may do so, at once or again. */
final class RenamePublisher {
    private static final List<Set<StagedFile.Kind>> STEPS = List.of(
            Set.of(StagedFile.Kind.UNMARKED),
            Set.of(StagedFile.Kind.WITHDRAWN),
            Set.of(StagedFile.Kind.DATA, StagedFile.Kind.QUARANTINE, StagedFile.Kind.RETIRED));

    private enum State {
        PLACED,
        STUCK,
        UNACCOUNTED
    }

    private record Moved(StagedFile file, State state, String reason) {}

    private final Storage storage;
    private final ParallelIo parallel;

    RenamePublisher(Storage storage, ParallelIo parallel) {
        this.storage = storage;
        this.parallel = parallel;
    }

    /** Takes the steps in their order. A topic with a stuck file takes no later step, and a directory that lost one gets no marker. */
    Publication publish(List<StagedFile> files) throws IOException {
        Publication moved = Publication.NOTHING;
        for (Set<StagedFile.Kind> step : STEPS) {
            Set<String> held = moved.waitingTopics();
            Map<Boolean, List<StagedFile>> waits = files.stream()
                    .filter(file -> step.contains(file.kind()))
                    .collect(Collectors.partitioningBy(
                            file -> held.contains(file.partition().topic())));
            moved = moved.plus(moveAll(requireNonNull(waits.get(false))))
                    .plus(new Publication(
                            0,
                            requireNonNull(waits.get(true)).stream()
                                    .map(file -> new Publication.Stuck(file, "the files that it replaces go first"))
                                    .toList(),
                            List.of()));
        }
        Set<String> waiting = moved.waitingTopics();
        List<String> incomplete = moved.unaccounted().stream()
                .map(file -> file.directory() + "/")
                .distinct()
                .toList();
        List<StagedFile> markers = files.stream()
                .filter(file -> file.kind() == StagedFile.Kind.MARKER
                        && incomplete.stream().noneMatch(lost -> lost.startsWith(file.directory() + "/")))
                .toList();
        List<Publication.Stuck> stuck = new ArrayList<>(moved.stuck());
        parallel.map(
                        markers,
                        marker -> waiting.contains(marker.partition().topic())
                                ? Optional.of(new Publication.Stuck(marker, "its topic's files come first"))
                                : mark(marker))
                .forEach(failure -> failure.ifPresent(stuck::add));
        return new Publication(moved.placed(), stuck, moved.unaccounted());
    }

    private Optional<Publication.Stuck> mark(StagedFile marker) {
        IOException failure = null;
        // Twice, as for a move.
        for (int attempt = 0; attempt < 2; attempt++) {
            try {
                storage.createIfAbsent(new Path(marker.path()), new byte[0]);
                return Optional.empty();
            } catch (IOException e) {
                failure = e;
            }
        }
        return Optional.of(new Publication.Stuck(marker, Causes.describe(requireNonNull(failure))));
    }

    private Publication moveAll(List<StagedFile> files) throws IOException {
        Map<Path, String> unsynced = new ConcurrentHashMap<>();
        Set<Path> directories = ConcurrentHashMap.newKeySet();
        List<Moved> moves = parallel.map(files, file -> file.isWithdrawal() ? withdraw(file) : move(file, directories));
        // Until its directory is synced, a power cut could put a file back into staging, which is about to be deleted.
        parallel.map(
                moves.stream()
                        .filter(moved -> moved.state() == State.PLACED)
                        .map(moved -> directory(moved.file()))
                        .distinct()
                        .toList(),
                directory -> {
                    try {
                        storage.sync(directory);
                    } catch (NoSuchFileException e) {
                        // A cleaner has already taken the files, and their directory.
                    } catch (IOException e) {
                        unsynced.put(directory, Causes.describe(e));
                    }
                    return directory;
                });
        List<Publication.Stuck> stuck = new ArrayList<>();
        List<StagedFile> unaccounted = new ArrayList<>();
        for (Moved moved : moves) {
            String reason = moved.state() == State.STUCK ? moved.reason() : unsynced.get(directory(moved.file()));
            if (moved.state() == State.UNACCOUNTED) {
                unaccounted.add(moved.file());
            } else if (reason != null) {
                stuck.add(new Publication.Stuck(moved.file(), reason));
            }
        }
        return new Publication(files.size() - stuck.size() - unaccounted.size(), stuck, unaccounted);
    }

    private Moved move(StagedFile file, Set<Path> knownDirectories) {
        Path staged = new Path(file.staged());
        Path target = new Path(file.path());
        IOException failure = null;
        // Twice, since a cleaner may delete the empty directory in between.
        for (int attempt = 0; attempt < 2; attempt++) {
            try {
                if (attempt > 0 || !knownDirectories.contains(target.getParent())) {
                    storage.createDirectories(target.getParent());
                    knownDirectories.add(target.getParent());
                }
                storage.move(staged, target);
                return new Moved(file, State.PLACED, "");
            } catch (IOException e) {
                failure = e;
            }
            try {
                // In this order, since a file only ever moves from staging to its place.
                if (!storage.exists(staged)) {
                    // A file of another size under that name is someone else's.
                    boolean placed = storage.find(target)
                            .filter(found -> found.size() == file.size())
                            .isPresent();
                    return new Moved(file, placed ? State.PLACED : State.UNACCOUNTED, "");
                }
            } catch (IOException e) {
                failure.addSuppressed(e);
            }
        }
        return new Moved(file, State.STUCK, Causes.describe(requireNonNull(failure)));
    }

    /**
     * A stalled driver must not take away a marker that is up again, or a later file of that name. It can't: the target exists
     * from the first move until its directory is deleted, and no one creates that directory again.
     */
    private Moved withdraw(StagedFile file) {
        Path source = new Path(file.staged());
        Path target = new Path(file.path());
        try {
            storage.move(source, target);
        } catch (IOException e) {
            try {
                if (!storage.exists(target) && storage.exists(source)) {
                    return new Moved(
                            file,
                            storage.exists(target.getParent()) ? State.STUCK : State.UNACCOUNTED,
                            Causes.describe(e));
                }
            } catch (IOException unknown) {
                return new Moved(file, State.STUCK, Causes.describe(e));
            }
        }
        return new Moved(file, State.PLACED, "");
    }

    /** The directory that readers see change. */
    private static Path directory(StagedFile file) {
        return new Path(file.isWithdrawal() ? file.staged() : file.path()).getParent();
    }
}
