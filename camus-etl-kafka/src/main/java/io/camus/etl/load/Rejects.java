package io.camus.etl.load;

import io.camus.core.storage.Storage;
import io.camus.etl.model.PartitionId;
import io.camus.etl.model.StagedFile;
import io.camus.etl.quarantine.QuarantineFormat;
import io.camus.etl.quarantine.RawRecord;
import io.camus.etl.quarantine.Rejection;
import java.io.Closeable;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import org.apache.hadoop.fs.Path;
import org.jspecify.annotations.Nullable;

/** The quarantine file of one range, opened for its first bad record. */
final class Rejects implements Closeable {
    private final Workspace workspace;
    private final PartitionId partition;
    private final int mostSamples;
    private final List<String> samples = new ArrayList<>();
    private QuarantineFormat.@Nullable Writer writer;
    private @Nullable Path directory;
    private long firstOffset = Long.MAX_VALUE;
    private long endOffset;
    private long count;
    private long unknownSchema;

    Rejects(Workspace workspace, PartitionId partition, int mostSamples) {
        this.workspace = workspace;
        this.partition = partition;
        this.mostSamples = mostSamples;
    }

    void add(RawRecord record, Rejection rejection) throws IOException {
        if (writer == null) {
            directory = workspace.newDirectory();
            writer = new QuarantineFormat.Writer(workspace.create(new Path(directory, "quarantine")));
        }
        writer.append(record, rejection);
        firstOffset = Math.min(firstOffset, record.getOffset());
        endOffset = Math.max(endOffset, record.getOffset() + 1);
        count++;
        unknownSchema += rejection.reason() == Rejection.Reason.UNKNOWN_SCHEMA ? 1 : 0;
        if (samples.size() < mostSamples) {
            samples.add("%s, offset %d: %s".formatted(partition, record.getOffset(), rejection.detail()));
        }
    }

    long count() {
        return count;
    }

    long unknownSchema() {
        return unknownSchema;
    }

    List<String> samples() {
        return samples;
    }

    Optional<StagedFile> finish() throws IOException {
        close();
        if (directory == null) {
            return Optional.empty();
        }
        Storage.Entry file = workspace.fileIn(directory);
        // The random part keeps the name apart from that of a file that this one replaces.
        String name = "%d.%d.%d.%d.%s%s"
                .formatted(
                        partition.partition(),
                        firstOffset,
                        endOffset,
                        count,
                        UUID.randomUUID().toString().substring(0, 8),
                        QuarantineFormat.EXTENSION);
        Path path = new Path(new Path(workspace.layout().quarantine(), partition.topic()), name);
        return Optional.of(new StagedFile(
                StagedFile.Kind.QUARANTINE,
                partition,
                firstOffset,
                endOffset,
                file.path().toString(),
                path.toString(),
                QuarantineFormat.EXTENSION,
                file.size(),
                count));
    }

    @Override
    public void close() throws IOException {
        QuarantineFormat.Writer closing = writer;
        writer = null;
        if (closing != null) {
            closing.close();
        }
    }
}
