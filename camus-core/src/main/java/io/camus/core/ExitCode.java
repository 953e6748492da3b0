package io.camus.core;

/** The exit codes, from the one that gives way to all others to the one that wins. */
public enum ExitCode {
    /** Done, or nothing to do. */
    OK(0),
    /** Another run holds the lock, or won the commit. */
    BUSY(75),
    /** Committed, but a person should look. */
    ATTENTION(3),
    /** Failed, wholly or in part. Nothing is lost. */
    FAILED(1),
    /** Bad usage or configuration. Nothing was touched. */
    USAGE(2);

    private final int status;

    ExitCode(int status) {
        this.status = status;
    }

    public int status() {
        return status;
    }

    /** The code to exit with when both apply. */
    public ExitCode and(ExitCode other) {
        return compareTo(other) >= 0 ? this : other;
    }
}
