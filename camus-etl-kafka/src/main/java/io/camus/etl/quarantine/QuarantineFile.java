package io.camus.etl.quarantine;

import io.camus.core.destination.PartitionId;
import io.camus.core.destination.StagedFile;
import io.camus.core.storage.Checksums;
import io.camus.core.storage.Storage;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.hadoop.fs.Path;

/** A file in the quarantine. Its name says what it holds. */
public record QuarantineFile(
        PartitionId partition, long firstOffset, long endOffset, long records, Path path, long size) {
    private static final Pattern NAME =
            Pattern.compile("(\\d{1,9})\\.(\\d{1,18})\\.(\\d{1,18})\\.(\\d{1,18})\\.[\\w-]+\\.avro");

    /** Where a new file belongs. The random part keeps its name apart from that of a file that it replaces. */
    public static Path newPath(Path quarantine, PartitionId partition, long firstOffset, long endOffset, long records) {
        String name = partition.partition() + "." + firstOffset + "." + endOffset + "." + records + "."
                + UUID.randomUUID().toString().substring(0, 8) + QuarantineFormat.EXTENSION;
        return new Path(new Path(quarantine, partition.topic()), name);
    }

    /** The files that are neither replayed nor accepted, by partition and offset. */
    public static List<QuarantineFile> list(Storage storage, Path quarantine, Predicate<String> topics)
            throws IOException {
        List<QuarantineFile> files = new ArrayList<>();
        for (Storage.Entry topic : storage.list(quarantine)) {
            if (topic.isDirectory() && topics.test(topic.name())) {
                files.addAll(listIn(storage, topic.path()));
            }
        }
        files.sort(Comparator.comparing(QuarantineFile::partition).thenComparingLong(QuarantineFile::firstOffset));
        return files;
    }

    /** Those in one topic's directory, in no order. */
    public static List<QuarantineFile> listIn(Storage storage, Path topic) throws IOException {
        List<QuarantineFile> files = new ArrayList<>();
        for (Storage.Entry file : storage.list(topic)) {
            of(topic.getName(), file).ifPresent(files::add);
        }
        return files;
    }

    /** Nothing for a file with another kind of name. */
    public static Optional<QuarantineFile> of(String topic, Storage.Entry file) {
        Matcher name = NAME.matcher(file.name());
        return name.matches()
                ? Optional.of(new QuarantineFile(
                        new PartitionId(topic, Integer.parseInt(name.group(1))),
                        Long.parseLong(name.group(2)),
                        Long.parseLong(name.group(3)),
                        Long.parseLong(name.group(4)),
                        file.path(),
                        file.size()))
                : Optional.empty();
    }

    public void read(Storage storage, QuarantineFormat.Visitor visitor) throws IOException {
        long found = QuarantineFormat.read(storage, path, visitor);
        if (found != records) {
            throw new IOException(
                    "%s is damaged: it should hold %d records, and has %d".formatted(path, records, found));
        }
    }

    /** The move that takes this file out of the quarantine, into a directory beside it. */
    public StagedFile retiredTo(String directory) {
        Path target = new Path(new Path(path.getParent(), directory), path.getName());
        return new StagedFile(
                StagedFile.Kind.RETIRED,
                partition,
                firstOffset,
                endOffset,
                path.toString(),
                target.toString(),
                QuarantineFormat.EXTENSION,
                size,
                records,
                Checksums.NONE);
    }
}
