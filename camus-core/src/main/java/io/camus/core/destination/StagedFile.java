package io.camus.core.destination;

/**
 * A finished file, and where it belongs.
 *
 * @param firstOffset the offset of its first record
 * @param endOffset the offset of its last record, plus one
 * @param extension the end of {@code path} that must stay last if the name has to change
 * @param checksum empty for a marker, for a file that is only moved aside, and for one that version 1.0 committed
 */
public record StagedFile(
        Kind kind,
        PartitionId partition,
        long firstOffset,
        long endOffset,
        String staged,
        String path,
        String extension,
        long size,
        long records,
        String checksum) {
    /** What a file holds. */
    public enum Kind {
        DATA,
        QUARANTINE,
        /** A quarantine file that was replayed or accepted, and is moved aside by the commit that says so. */
        RETIRED,
        /** An empty file that says that its directory is complete. It is created, last, and has no staged copy. */
        MARKER,
        /** A marker that a reload takes down, before anything else. It is moved into the staging directory. */
        UNMARKED,
        /** A file that a reload replaces. It is moved there too, before any new file is published. */
        WITHDRAWN
    }

    /** Whether it is on its way out of the destination. */
    public boolean isWithdrawal() {
        return kind == Kind.UNMARKED || kind == Kind.WITHDRAWN;
    }

    /** The move that takes this published file or marker to another place. */
    StagedFile withdrawnTo(String target) {
        return new StagedFile(
                kind == Kind.MARKER ? Kind.UNMARKED : Kind.WITHDRAWN,
                partition,
                firstOffset,
                endOffset,
                path,
                target,
                extension,
                size,
                records,
                checksum);
    }

    /** Whether a run staged it. A commit also names files that it carries on from the one before. */
    public boolean isStagedBy(String run) {
        return staged.contains("-" + run + "/");
    }

    public static StagedFile marker(String topic, String path) {
        return new StagedFile(Kind.MARKER, new PartitionId(topic, 0), 0, 0, path, path, "", 0, 0, "");
    }

    /** The same file under a name with {@code suffix} before its extension. */
    public StagedFile renamed(String suffix) {
        String renamed = path.substring(0, path.length() - extension.length()) + suffix + extension;
        return new StagedFile(
                kind, partition, firstOffset, endOffset, staged, renamed, extension, size, records, checksum);
    }

    public String name() {
        return path.substring(path.lastIndexOf('/') + 1);
    }

    /** The directory that it is published into. */
    public String directory() {
        return path.substring(0, path.lastIndexOf('/'));
    }
}
