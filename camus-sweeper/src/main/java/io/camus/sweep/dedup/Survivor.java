package io.camus.sweep.dedup;

import static java.util.Objects.requireNonNull;

import org.jspecify.annotations.Nullable;

/**
 * The one record that stays of those that share a key.
 *
 * @param dropped the number of the others
 * @param droppedDigest the sum of their digests
 * @param unlike those of them that have other content, though no latest field says that they are older
 */
public record Survivor(Candidate record, long dropped, long droppedDigest, long unlike) {
    /** Chooses, holding three records at a time however many there are. Their order plays no part. */
    public static Survivor among(Iterable<Candidate> candidates, Ranker ranker) {
        // Numbers rank as numbers among themselves, and only the highest of them is read as a time.
        Candidate latestTime = null;
        Candidate best = null;
        long count = 0;
        long digest = 0;
        long alike = 0;
        for (Candidate next : candidates) {
            count++;
            digest += next.digest();
            if (next.rank().kind() == Rank.Kind.TIME) {
                latestTime = better(latestTime, next);
            } else {
                boolean isAlike = best != null && best.digest() == next.digest();
                best = better(best, next);
                alike = isAlike ? alike + 1 : best.digest() == next.digest() ? 1 : alike;
            }
        }
        if (latestTime != null) {
            best = best != null && best.rank().kind() == Rank.Kind.NUMBER
                    ? better(latestTime, best.withRank(ranker.asTime(best.rank())))
                    : latestTime;
        }
        boolean isRanked = requireNonNull(best).rank().kind() != Rank.Kind.NONE;
        return new Survivor(best, count - 1, digest - best.digest(), isRanked ? 0 : count - alike);
    }

    private static Candidate better(@Nullable Candidate kept, Candidate next) {
        return kept == null || next.outranks(kept) ? next.withRank(next.rank()) : kept;
    }
}
