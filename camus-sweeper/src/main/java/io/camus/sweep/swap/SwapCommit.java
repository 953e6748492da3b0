package io.camus.sweep.swap;

import io.camus.core.json.StoredJson;
import io.camus.core.ledger.NumberedCommit;
import io.camus.sweep.plan.SweepRecipe;

/**
 * The decision to replace or remove one swept directory.
 *
 * @param time epoch milliseconds
 * @param since the time of the topic's first commit: a file that is newer has arrived since sweeping began
 * @param folder the directory's path below the topic's swept directory
 */
public record SwapCommit(
        long number,
        String run,
        String parent,
        long time,
        long since,
        Action action,
        String folder,
        Previous previous,
        SweepRecipe recipe)
        implements NumberedCommit {
    static final StoredJson<SwapCommit> FORMAT = new StoredJson<>(
            SwapCommit.class,
            first -> first.put("action", Action.REPLACE.name()).set("recipe", StoredJson.treeOf(SweepRecipe.NONE)));

    /** What it does. */
    public enum Action {
        REPLACE,
        /** The directory has expired, or a reload has left it no record. */
        REMOVE,
        /** Nothing but take a number, so that a sweep which has begun can no longer commit. */
        FENCE
    }

    /** What becomes of the directory that was there. */
    public enum Previous {
        NONE,
        /** Its records are in the new one, or were replaced. */
        DELETE,
        /** It was not ours, and may hold records that the sources no longer do. */
        KEEP,
        /** It goes to the trash, where the store keeps one. */
        TRASH
    }
}
