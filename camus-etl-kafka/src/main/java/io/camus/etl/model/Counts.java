package io.camus.etl.model;

/**
 * What became of the records that were read. Each one is written, quarantined, too old or a tombstone.
 *
 * @param unknownSchema those of the quarantined whose schema the registry does not have
 * @param untimed those of the written that were placed by their Kafka timestamp
 * @param bytes the size of all payloads
 */
public record Counts(
        long written, long quarantined, long tooOld, long tombstones, long unknownSchema, long untimed, long bytes) {
    public static final Counts NONE = new Counts(0, 0, 0, 0, 0, 0, 0);

    public long read() {
        return written + quarantined + skipped();
    }

    public long skipped() {
        return tooOld + tombstones;
    }

    public Counts plus(Counts other) {
        return new Counts(
                written + other.written,
                quarantined + other.quarantined,
                tooOld + other.tooOld,
                tombstones + other.tombstones,
                unknownSchema + other.unknownSchema,
                untimed + other.untimed,
                bytes + other.bytes);
    }
}
