package io.camus.core.cli;

import io.camus.core.storage.ScratchDirectory;
import java.time.Clock;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.Locale;
import java.util.Set;
import java.util.UUID;
import java.util.function.BooleanSupplier;
import org.apache.hadoop.conf.Configuration;

/**
 * A parsed command line, with its settings loaded.
 *
 * @param action the word after the command's name, or its default; empty for a command that takes none
 * @param keys the settings that the user gave
 * @param run an id that no other request has
 */
public record CommandRequest(
        Arguments arguments,
        String action,
        Configuration conf,
        Set<String> keys,
        Console console,
        ScratchDirectory scratch,
        Clock clock,
        String run,
        BooleanSupplier cancelled) {
    /** The same request with other settings, as a run of its own. */
    public CommandRequest with(Configuration other, String otherRun) {
        return new CommandRequest(arguments, action, other, keys, console, scratch, clock, otherRun, cancelled);
    }

    public static String newRunId(Clock clock) {
        return DateTimeFormatter.ofPattern("yyyyMMdd'T'HHmmss", Locale.ROOT)
                        .withZone(ZoneOffset.UTC)
                        .format(clock.instant())
                + "-" + UUID.randomUUID().toString().substring(24);
    }
}
