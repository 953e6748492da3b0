package io.camus.core;

import org.jspecify.annotations.Nullable;

/**
 * Ends a command with a message for its user, and no stack trace. The message says what failed, where, what state the
 * data is in and what to do.
 */
public final class CamusException extends RuntimeException {
    private static final long serialVersionUID = 1L;

    private final ExitCode code;

    public CamusException(ExitCode code, String message, @Nullable Throwable cause) {
        super(message, cause);
        this.code = code;
    }

    public static CamusException usage(String message) {
        return new CamusException(ExitCode.USAGE, message, null);
    }

    public static CamusException failed(String message) {
        return new CamusException(ExitCode.FAILED, message, null);
    }

    public static CamusException failed(String message, Throwable cause) {
        return new CamusException(ExitCode.FAILED, message, cause);
    }

    /** The command was cancelled, by a signal or by the program that embeds it. */
    public static CamusException stopped() {
        return failed("The run was stopped before it committed. Nothing is lost: the next run does its work.");
    }

    public ExitCode code() {
        return code;
    }
}
