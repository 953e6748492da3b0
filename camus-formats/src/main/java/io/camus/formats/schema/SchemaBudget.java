package io.camus.formats.schema;

import java.lang.ref.WeakReference;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Random;

/**
 * The heap that schema caches may take between them. When it is full, entries go at random: records whose schemas come in
 * turn would always ask next for the one that was used least recently. Thread-safe.
 */
final class SchemaBudget {
    /** One for the process, since decoders are made with no handle on their task, and local tasks share a heap. */
    static final SchemaBudget OF_PROCESS = new SchemaBudget(Runtime.getRuntime().maxMemory() / 4);

    /** Something that a cache holds, and can do without. */
    interface Entry {
        void drop();
    }

    /** Weak, so that the budget keeps nothing of a task that has ended. */
    private record Claim(WeakReference<Entry> entry, long bytes) {}

    private final long mostBytes;
    private final List<Claim> claims = new ArrayList<>();
    private final Random random = new Random(0);
    private long claimedBytes;

    SchemaBudget(long mostBytes) {
        this.mostBytes = mostBytes;
    }

    /** Makes room for an entry, which stays even if it alone is over the budget. The caller must hold no cache's lock. */
    void claim(Entry entry, long bytes) {
        displacedBy(entry, bytes).forEach(Entry::drop);
    }

    private synchronized List<Entry> displacedBy(Entry entry, long bytes) {
        if (claimedBytes + bytes > mostBytes) {
            claims.removeIf(claim -> claim.entry().refersTo(null));
            claimedBytes = claims.stream().mapToLong(Claim::bytes).sum();
        }
        List<Entry> displaced = new ArrayList<>();
        while (claimedBytes + bytes > mostBytes && !claims.isEmpty()) {
            Claim claim = claims.remove(random.nextInt(claims.size()));
            claimedBytes -= claim.bytes();
            Optional.ofNullable(claim.entry().get()).ifPresent(displaced::add);
        }
        claims.add(new Claim(new WeakReference<>(entry), bytes));
        claimedBytes += bytes;
        return displaced;
    }
}
