package io.camus.sweep.clean;

import io.camus.core.storage.Storage;
import io.camus.core.swept.Absorbed;
import io.camus.core.swept.Receipt;
import io.camus.sweep.plan.Folder;
import io.camus.sweep.plan.Topic;
import java.io.IOException;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.apache.hadoop.fs.Path;
import org.joda.time.LocalDateTime;

/** Finds and deletes one topic's expired source files. */
public final class TopicClean {
    private static final Duration RECEIPTS_KEPT = Duration.ofDays(366);

    /** Deletes a data file, or moves it to the trash. */
    public interface Remover {
        void remove(Path file) throws IOException;
    }

    /**
     * A source day past its retention.
     *
     * @param files those that may go
     * @param kept those that may not, since no sweep provably has their records
     */
    public record Day(Folder folder, List<Receipt.Deleted> files, List<Path> kept) {}

    /** Whether the sources of an adopted directory count as absorbed. */
    public enum Adopted {
        KEEP,
        TRUST
    }

    private final Adopted adopted;
    private final Storage storage;
    private final Topic topic;

    public TopicClean(Storage storage, Topic topic, Adopted adopted) {
        this.adopted = adopted;
        this.storage = storage;
        this.topic = topic;
    }

    /** The days that began before a local time. */
    public List<Day> expired(LocalDateTime before) throws IOException {
        List<Day> days = new ArrayList<>();
        Map<Path, Map<String, Absorbed.Source>> proofs = new HashMap<>();
        for (Folder folder : Folder.find(storage, topic.source(), Folder.DAYS)) {
            if (!folder.start().isBefore(before)) {
                break;
            }
            Day day = new Day(folder, new ArrayList<>(), new ArrayList<>());
            for (Absorbed.Source file : folder.files(storage, topic.source())) {
                Optional<String> sweptInto = topic.swept().isEmpty()
                        ? Optional.of("")
                        : sweptInto(file, proofs).map(Path::toString);
                sweptInto.ifPresentOrElse(
                        directory -> day.files()
                                .add(new Receipt.Deleted(
                                        topic.source().getName() + "/" + file.path(), file.size(), directory)),
                        () -> day.kept().add(topic.source().suffix("/" + file.path())));
            }
            days.add(day);
        }
        return days;
    }

    /** The swept directory that lists this very file: by its path, its size and the time it was written. */
    private Optional<Path> sweptInto(Absorbed.Source file, Map<Path, Map<String, Absorbed.Source>> proofs)
            throws IOException {
        Path swept = topic.swept().orElseThrow();
        for (Path directory = swept.suffix("/" + file.path()).getParent();
                directory.depth() >= swept.depth();
                directory = directory.getParent()) {
            Map<String, Absorbed.Source> proof = proofs.get(directory);
            if (proof == null) {
                proof = Absorbed.proven(storage, directory);
                proofs.put(directory, proof);
            }
            Absorbed.Source listed = proof.get(file.path());
            if (file.equals(listed)
                    || (adopted == Adopted.TRUST && file.adopted().equals(listed))) {
                return Optional.of(directory);
            }
        }
        return Optional.empty();
    }

    public void delete(List<Day> days, Remover remover, String run, Instant now) throws IOException {
        List<Receipt.Deleted> files =
                days.stream().flatMap(day -> day.files().stream()).toList();
        Path receipts = new Path(topic.directory(), Receipt.DIRECTORY);
        if (!files.isEmpty()) {
            Receipt.FORMAT.create(storage, new Path(receipts, run + Receipt.EXTENSION), new Receipt(files));
        }
        for (Receipt.Deleted file : files) {
            remover.remove(topic.directory().suffix("/" + file.path()));
        }
        for (Day day : days) {
            Path directory = day.folder().in(topic.source());
            boolean gone = deleteIfBare(directory);
            for (Path parent = directory.getParent();
                    gone && parent.depth() > topic.source().depth();
                    parent = parent.getParent()) {
                gone = storage.deleteIfEmpty(parent);
            }
        }
        for (Storage.Entry receipt : storage.list(receipts)) {
            if (receipt.modified() < now.minus(RECEIPTS_KEPT).toEpochMilli()) {
                storage.delete(receipt.path());
            }
        }
    }

    /** Deletes a directory that holds only markers. Never as a tree: a load may publish into it at any moment. */
    private boolean deleteIfBare(Path directory) throws IOException {
        boolean bare = true;
        List<Path> markers = new ArrayList<>();
        for (Storage.Entry entry : storage.list(directory)) {
            if (entry.isDirectory()) {
                bare &= !Folder.isHidden(entry) && deleteIfBare(entry.path());
            } else if (Folder.isHidden(entry)
                    && (entry.size() == 0 || entry.name().endsWith(".crc"))) {
                markers.add(entry.path());
            } else {
                bare = false;
            }
        }
        if (!bare) {
            return false;
        }
        for (Path marker : markers) {
            storage.delete(marker);
        }
        return storage.deleteIfEmpty(directory);
    }
}
