package io.camus.core.ledger;

import java.io.IOException;
import org.apache.hadoop.fs.Path;

/** Storage failed while a commit was being made, so it may exist or may yet appear. Delete nothing. */
public final class CommitUnknownException extends IOException {
    private static final long serialVersionUID = 1L;

    CommitUnknownException(Path commit, IOException cause) {
        super(
                "It is not known whether " + commit
                        + " was committed, so its files were left staged. The next run publishes them if it was, and reads the records again if not",
                cause);
    }
}
