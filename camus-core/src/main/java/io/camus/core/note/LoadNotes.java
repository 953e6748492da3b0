package io.camus.core.note;

import io.camus.core.Causes;
import io.camus.core.json.StoredJson;
import io.camus.core.storage.Storage;
import java.io.IOException;
import java.nio.file.AccessDeniedException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.regex.Pattern;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.security.AccessControlException;

/** The notes under one root: one for each load job. */
public record LoadNotes(Storage storage, Path root) {
    /** The directory below a root in which Camus keeps what is no topic's. */
    public static final String DIRECTORY = "_camus";

    private static final Pattern JOB = Pattern.compile("\\p{XDigit}{12}");
    private static final Pattern OF_ANY_LOAD = Pattern.compile("\\p{XDigit}{12}[.-]\\d+.*");

    /** The notes of the nearest root, at or above a directory, where a load job has published. */
    public static Optional<LoadNotes> nearest(Storage storage, Path directory) throws IOException {
        for (Path root = directory; root != null; root = root.getParent()) {
            LoadNotes notes = new LoadNotes(storage, root);
            if (notes.isLoadedInto()) {
                return Optional.of(notes);
            }
        }
        return Optional.empty();
    }

    /** Whether a load job of any release has published here. */
    public boolean isLoadedInto() throws IOException {
        return storage.list(directory()).stream()
                .anyMatch(entry -> OF_ANY_LOAD.matcher(entry.name()).matches());
    }

    /** Every job's note, the most recent first. One job's damaged or closed note must not stop the others, so it is only reported. */
    public List<LoadNote> readAll(Consumer<String> unreadable) throws IOException {
        List<LoadNote> notes = new ArrayList<>();
        for (String job : NoteSeries.versionsIn(storage, directory()).stream()
                .filter(version -> JOB.matcher(version.series()).matches())
                .sorted(Comparator.comparingLong(version -> -version.file().modified()))
                .map(NoteSeries.Version::series)
                .distinct()
                .toList()) {
            try {
                seriesOf(job).read().ifPresent(notes::add);
            } catch (StoredJson.UnreadableException | AccessDeniedException | AccessControlException e) {
                unreadable.accept(
                        "The note of job " + job + " in " + directory() + " can't be read (" + Causes.describe(e)
                                + "). If that job still runs, make its note readable; otherwise delete it");
            }
        }
        return notes;
    }

    /** Replaces a job's note by what {@code change} makes of it, unless that is the same. */
    public void update(String job, Function<Optional<LoadNote>, LoadNote> change) throws IOException {
        seriesOf(job).update(change);
    }

    public boolean has(String job) throws IOException {
        return seriesOf(job).exists();
    }

    /** The note of the job whose ledger has an id. */
    private NoteSeries<LoadNote> seriesOf(String job) {
        return new NoteSeries<>(storage, directory(), job, LoadNote.FORMAT);
    }

    private Path directory() {
        return new Path(root, DIRECTORY);
    }
}
