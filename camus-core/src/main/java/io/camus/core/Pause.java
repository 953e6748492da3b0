package io.camus.core;

import java.time.Duration;
import java.util.concurrent.locks.LockSupport;
import java.util.function.BooleanSupplier;

/** Waits between the tries of a command. */
public final class Pause {
    private static final Duration STEP = Duration.ofMillis(50);

    private Pause() {}

    /** Ends the command if it is cancelled meanwhile. */
    public static void unlessCancelled(Duration length, BooleanSupplier cancelled) {
        for (long end = System.nanoTime() + length.toNanos(); System.nanoTime() - end < 0; ) {
            if (cancelled.getAsBoolean() || Thread.currentThread().isInterrupted()) {
                throw CamusException.failed("The command was stopped while it waited.");
            }
            LockSupport.parkNanos(Math.min(STEP.toNanos(), end - System.nanoTime()));
        }
    }
}
