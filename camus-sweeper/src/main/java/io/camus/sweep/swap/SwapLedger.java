package io.camus.sweep.swap;

import io.camus.core.CamusException;
import io.camus.core.Causes;
import io.camus.core.ExitCode;
import io.camus.core.ledger.Ledger;
import io.camus.core.ledger.StagingDirectories;
import io.camus.core.storage.PathTree;
import io.camus.core.storage.Storage;
import io.camus.core.swept.SweptDirectories;
import io.camus.sweep.plan.SweepRecipe;
import java.io.IOException;
import java.util.Optional;
import java.util.Set;
import org.apache.hadoop.fs.Path;

/**
 * The ledger of one topic's swept directory. Any number of sweepers may use it at once, with no lock, and die or stall
 * anywhere.
 *
 * <p>A swap is three renames, each of which can succeed only once: the target to {@code swap/old}, {@code swap/new} to
 * the target, and {@code swap} itself out of the way. A stalled sweeper that repeats the first would take the new
 * directory for the old. It can't, because {@code swap/old} exists from then until {@code swap} does not.
 */
public final class SwapLedger {
    private static final int RETAINED_COMMITS = 10;

    private final Storage storage;
    private final Path swept;
    private final Path home;
    private final Ledger<SwapCommit> ledger;
    private final StagingDirectories staging;

    private final Optional<SweepRecipe> recipe;

    /** For a caller that does not sweep. Its commits keep the recipe of the one before. */
    public SwapLedger(Storage storage, Path swept) {
        this(storage, swept, Optional.empty());
    }

    public SwapLedger(Storage storage, Path swept, Optional<SweepRecipe> recipe) {
        this.storage = storage;
        this.recipe = recipe;
        this.swept = swept;
        this.home = SweptDirectories.homeOf(swept);
        this.ledger = new Ledger<>(storage, new Path(home, "ledger"), SwapCommit.FORMAT);
        // Named by no absolute path, so that the topic's directory can be moved, even with a swap half done.
        this.staging = new StagingDirectories(storage, home, new Path(swept.getName()));
    }

    public Path ledgerDirectory() {
        return ledger.directory();
    }

    /** Whether any sweep has ever begun on this topic. */
    public boolean exist() throws IOException {
        return storage.exists(ledger.directory());
    }

    /** How the topic was last swept. It changes nothing. */
    public SweepRecipe recipe() throws IOException {
        return ledger.newest().map(head -> head.commit().recipe()).orElse(SweepRecipe.NONE);
    }

    /** Finishes the newest swap, if its sweeper did not, and gives it. Look at no swept directory before this. */
    public Optional<SwapCommit> recover() throws IOException {
        Optional<Ledger.Head<SwapCommit>> head = ledger.newest();
        if (head.isPresent()) {
            if (!head.get().isPublished()) {
                ledger.sync();
                finish(head.get().commit());
            }
            tidy(head.get().commit());
        }
        return head.map(Ledger.Head::commit);
    }

    /** Whether a sweeper has staged work for a commit after {@code base}. */
    public boolean hasStagedWork(Optional<SwapCommit> base) throws IOException {
        return staging.hasWorkAfter(next(base) - 1);
    }

    /** Where the job that prepares the swap after {@code base} may write. */
    public Path workDirectory(Optional<SwapCommit> base, String run) {
        return staging.directory(next(base), run);
    }

    /** The directory of the sweeper's own files for this swept directory. */
    Path home() {
        return home;
    }

    /** Where to put the new directory's files. */
    public Path newDirectory(Optional<SwapCommit> base, String run) {
        return new Path(workDirectory(base, run), "swap/new");
    }

    /** Where a directory that was not ours lies once it is replaced. */
    public Path keptDirectory(SwapCommit commit) {
        return new Path(
                home, "replaced/" + commit.folder().replace('/', '-') + "-" + commit.number() + "-" + commit.run());
    }

    /**
     * Commits the new directory, and puts it in place.
     *
     * @param base what {@link #recover} gave before the folder was looked at
     * @throws CamusException as busy, if another sweeper has committed since
     */
    public SwapCommit swap(Optional<SwapCommit> base, String run, String folder, SwapCommit.Previous previous, long now)
            throws IOException {
        return commit(base, run, SwapCommit.Action.REPLACE, folder, previous, now);
    }

    /** The same for taking a directory away. */
    public SwapCommit remove(
            Optional<SwapCommit> base, String run, String folder, SwapCommit.Previous previous, long now)
            throws IOException {
        storage.createDirectories(newDirectory(base, run).getParent());
        return commit(base, run, SwapCommit.Action.REMOVE, folder, previous, now);
    }

    /** Finishes the newest swap, and sees to it that no sweep or clean which has begun by now can commit. */
    public void fence(String run, long now) throws IOException {
        try {
            commit(recover(), run, SwapCommit.Action.FENCE, "", SwapCommit.Previous.NONE, now);
        } catch (CamusException e) {
            if (e.code() != ExitCode.BUSY) {
                throw e;
            }
            fence(run + "f", now);
        }
    }

    private SwapCommit commit(
            Optional<SwapCommit> base,
            String run,
            SwapCommit.Action action,
            String folder,
            SwapCommit.Previous previous,
            long now)
            throws IOException {
        SwapCommit commit = new SwapCommit(
                next(base),
                run,
                base.map(SwapCommit::run).orElse(""),
                now,
                base.map(SwapCommit::since).orElse(now),
                action,
                folder,
                previous,
                recipe.or(() -> base.map(SwapCommit::recipe)).orElse(SweepRecipe.NONE));
        if (ledger.commit(commit) == Ledger.Outcome.LOST) {
            throw new CamusException(
                    ExitCode.BUSY,
                    "Another sweep, a clean or a reload got to commit " + commit.number()
                            + " first, so this one changed nothing more.",
                    null);
        }
        finish(commit);
        tidy(commit);
        return commit;
    }

    private void finish(SwapCommit commit) throws IOException {
        Path work = staging.directory(commit.number(), commit.run());
        Path swap = new Path(work, "swap");
        Path fresh = new Path(swap, "new");
        Path old = new Path(swap, "old");
        Path target = PathTree.below(swept, commit.folder());
        if (storage.exists(fresh)) {
            if (commit.previous() != SwapCommit.Previous.NONE) {
                moveUnlessDone(target, old, () -> storage.exists(old) || !storage.exists(fresh));
            }
            storage.createDirectories(target.getParent());
            moveUnlessDone(fresh, target, () -> !storage.exists(fresh));
        } else if (commit.action() == SwapCommit.Action.REMOVE && storage.exists(swap)) {
            moveUnlessDone(target, old, () -> storage.exists(old) || !storage.exists(swap) || !storage.exists(target));
        }
        if (storage.exists(swap)) {
            storage.sync(commit.action() == SwapCommit.Action.REMOVE ? swap : target.getParent());
            Path retired =
                    commit.previous() == SwapCommit.Previous.KEEP ? keptDirectory(commit) : new Path(work, "swapped");
            if (commit.previous() == SwapCommit.Previous.KEEP) {
                storage.createDirectories(retired.getParent());
            }
            moveUnlessDone(swap, retired, () -> !storage.exists(swap));
        }
        if (commit.previous() == SwapCommit.Previous.TRASH) {
            for (Storage.Entry file : PathTree.files(storage, new Path(work, "swapped"))) {
                storage.trash(file.path());
            }
        }
        ledger.markPublished(commit.number());
    }

    private interface Check {
        boolean holds() throws IOException;
    }

    private void moveUnlessDone(Path from, Path to, Check done) throws IOException {
        try {
            storage.move(from, to);
        } catch (IOException e) {
            if (!done.holds()) {
                throw new IOException(
                        "A swap is committed, but " + from + " can't be renamed to " + to + ". Delete nothing under "
                                + home + "; the next sweep or clean finishes it",
                        e);
            }
        }
    }

    private void tidy(SwapCommit newest) {
        try {
            staging.tidy(newest.number(), Set.of());
            ledger.pruneBefore(newest.number() - RETAINED_COMMITS + 1);
        } catch (IOException e) {
            org.slf4j.LoggerFactory.getLogger(SwapLedger.class)
                    .warn(
                            "Old work under {} could not be deleted, and is left to the next sweep: {}",
                            home,
                            Causes.describe(e));
        }
    }

    private static long next(Optional<SwapCommit> base) {
        return base.map(SwapCommit::number).orElse(0L) + 1;
    }
}
