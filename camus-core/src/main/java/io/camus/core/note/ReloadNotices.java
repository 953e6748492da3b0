package io.camus.core.note;

import io.camus.core.json.StoredJson;
import io.camus.core.storage.PathTree;
import io.camus.core.storage.Storage;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.hadoop.fs.Path;

/**
 * The reloads that are at work under one root. A reload posts its notice before it looks at what is swept and cleaned, and
 * the sweeper and the cleaner look for notices after they have announced their own work. So one always sees the other.
 */
public record ReloadNotices(Storage storage, Path root) {
    private static final Pattern NAME = Pattern.compile("(\\p{XDigit}{12})\\.(\\d{12})\\.reload-.+\\.json\\.gz");
    private static final StoredJson<Notice> FORMAT = new StoredJson<>(Notice.class);

    /**
     * One reload.
     *
     * @param directories hold all the files that it may replace; relative to the root
     */
    public record Notice(String topic, List<String> directories) {}

    private record Posted(String job, long commit, Path file, Notice notice) {}

    /** Says that a run of a job is about to make a commit. */
    public void post(String job, long commit, String run, Notice notice) throws IOException {
        FORMAT.create(storage, file(job, commit, run), notice);
    }

    /** Takes back the notice of a run that has certainly not committed. */
    public void retract(String job, long commit, String run) throws IOException {
        storage.delete(file(job, commit, run));
    }

    /** Removes a job's notices up to a commit that is published, but for those of topics whose files still wait. */
    public void clear(String job, long commit, Set<String> waiting) throws IOException {
        for (Posted posted : list()) {
            if (posted.job().equals(job)
                    && posted.commit() <= commit
                    && !waiting.contains(posted.notice().topic())) {
                storage.delete(posted.file());
            }
        }
    }

    public boolean isPosted(String topic) throws IOException {
        return list().stream().anyMatch(posted -> posted.notice().topic().equals(topic));
    }

    /** The notice of a reload that may replace files in a directory, from the nearest root above it. */
    public static Optional<Path> findFor(Storage storage, Path directory) throws IOException {
        for (Path root = directory; root != null; root = root.getParent()) {
            if (new LoadNotes(storage, root).isLoadedInto()) {
                ReloadNotices notices = new ReloadNotices(storage, root);
                return notices.list().stream()
                        .filter(posted -> notices.touches(posted.notice(), directory))
                        .map(Posted::file)
                        .findFirst();
            }
        }
        return Optional.empty();
    }

    private boolean touches(Notice notice, Path directory) {
        return notice.directories().stream()
                .map(relative -> PathTree.below(root, relative))
                .anyMatch(own -> PathTree.isWithin(own, directory) || PathTree.isWithin(directory, own));
    }

    private List<Posted> list() throws IOException {
        List<Posted> found = new ArrayList<>();
        for (Storage.Entry entry : storage.list(new Path(root, LoadNotes.DIRECTORY))) {
            Matcher name = NAME.matcher(entry.name());
            try {
                if (name.matches()) {
                    found.add(new Posted(
                            name.group(1),
                            Long.parseLong(name.group(2)),
                            entry.path(),
                            FORMAT.read(storage, entry.path())));
                }
            } catch (FileNotFoundException e) {
                // That reload has just ended.
            }
        }
        return found;
    }

    private Path file(String job, long commit, String run) {
        return new Path(
                new Path(root, LoadNotes.DIRECTORY),
                String.format(Locale.ROOT, "%s.%012d.reload-%s.json.gz", job, commit, run));
    }
}
