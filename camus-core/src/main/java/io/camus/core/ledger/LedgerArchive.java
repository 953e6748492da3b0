package io.camus.core.ledger;

import io.camus.core.json.StoredJson;
import io.camus.core.storage.ParallelIo;
import io.camus.core.storage.Storage;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.zip.Deflater;
import java.util.zip.ZipEntry;
import java.util.zip.ZipInputStream;
import java.util.zip.ZipOutputStream;
import org.apache.hadoop.fs.Path;
import org.slf4j.LoggerFactory;

/**
 * The files of pruned commits, as they were, in zip files of many commits each. Runs only add to it. Parts may overlap, and
 * may hold a stalled driver's stray commit, so a reader goes by the chain of parents.
 */
public final class LedgerArchive {
    private static final Pattern NAME = Pattern.compile("(\\d{12})-(\\d{12})\\.zip");
    private static final int THREADS = 8;

    /** One zip file, with the numbers of its first and last commit. */
    public record Part(long first, long last, Path file) {}

    private final Storage storage;
    private final Path directory;

    LedgerArchive(Storage storage, Path ledger) {
        this.storage = storage;
        this.directory = new Path(ledger, "archive");
    }

    /** Repeatable. A file that is gone was pruned, and so archived, by another driver. */
    void add(long first, long last, List<Path> files) throws IOException {
        List<Optional<byte[]>> contents = new ParallelIo(THREADS).map(files, this::readIfPresent);
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try (ZipOutputStream zip = new ZipOutputStream(bytes)) {
            zip.setLevel(Deflater.NO_COMPRESSION);
            for (int i = 0; i < files.size(); i++) {
                if (contents.get(i).isPresent()) {
                    zip.putNextEntry(new ZipEntry(files.get(i).getName()));
                    zip.write(contents.get(i).get());
                }
            }
        }
        storage.createIfAbsent(
                new Path(directory, String.format(Locale.ROOT, "%012d-%012d.zip", first, last)), bytes.toByteArray());
    }

    /** Oldest first. */
    public List<Part> parts() throws IOException {
        List<Part> parts = new ArrayList<>();
        for (Storage.Entry entry : storage.list(directory)) {
            Matcher name = NAME.matcher(entry.name());
            if (name.matches()) {
                parts.add(new Part(Long.parseLong(name.group(1)), Long.parseLong(name.group(2)), entry.path()));
            }
        }
        parts.sort(Comparator.comparingLong(Part::last));
        return parts;
    }

    public Reader reader() {
        return new Reader();
    }

    private Optional<byte[]> readIfPresent(Path file) throws IOException {
        try {
            return Optional.of(storage.read(file));
        } catch (FileNotFoundException e) {
            return Optional.empty();
        }
    }

    /** Reads a ledger's files wherever they now lie. It holds only the parts that the last file was in. Not thread-safe. */
    public final class Reader {
        private final Map<Part, Map<String, byte[]>> open = new HashMap<>();
        private List<Part> parts = List.of();

        private Reader() {}

        /** Every readable copy of a file of the ledger. */
        public <T> List<T> read(Path file, StoredJson<T> format) throws IOException {
            long number =
                    Long.parseLong(file.getName().substring(0, file.getName().indexOf('.')));
            // The ledger first, since a file is archived before it is pruned.
            List<byte[]> copies = new ArrayList<>(readIfPresent(file).stream().toList());
            if (copies.isEmpty() && holding(number).isEmpty()) {
                parts = parts();
            }
            List<Part> holding = holding(number);
            open.keySet().retainAll(holding);
            for (Part part : holding) {
                if (!open.containsKey(part)) {
                    open.put(part, unzip(part));
                }
                Optional.ofNullable(open.getOrDefault(part, Map.of()).get(file.getName()))
                        .ifPresent(copies::add);
            }
            List<T> found = new ArrayList<>();
            for (byte[] copy : copies) {
                try {
                    found.add(format.decode(copy, file));
                } catch (StoredJson.UnreadableException e) {
                    LoggerFactory.getLogger(LedgerArchive.class).info("The history ends at a damaged file", e);
                }
            }
            return found;
        }

        private List<Part> holding(long number) {
            return parts.stream()
                    .filter(part -> part.first() <= number && number <= part.last())
                    .toList();
        }

        /** Of a damaged part, what comes before the damage. */
        private Map<String, byte[]> unzip(Part part) throws IOException {
            Map<String, byte[]> files = new HashMap<>();
            byte[] bytes = readIfPresent(part.file()).orElse(new byte[0]);
            try (ZipInputStream zip = new ZipInputStream(new ByteArrayInputStream(bytes))) {
                for (ZipEntry entry; (entry = zip.getNextEntry()) != null; ) {
                    files.put(entry.getName(), zip.readAllBytes());
                }
            } catch (IOException | IllegalArgumentException e) {
                LoggerFactory.getLogger(LedgerArchive.class).info("{} is damaged", part.file(), e);
            }
            return files;
        }
    }
}
