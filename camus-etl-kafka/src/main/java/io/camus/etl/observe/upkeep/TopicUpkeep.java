package io.camus.etl.observe.upkeep;

import io.camus.core.ExitCode;
import io.camus.core.cli.Table;
import io.camus.core.note.UpkeepNote;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/**
 * What sweeps, cleans and reloads have made of one topic.
 *
 * @param sweeps the last into each swept directory
 * @param cleans the last of each source directory
 * @param staleFolders the swept folders that still hold records which a reload has replaced
 * @param reloading whether a reload has begun, and is neither finished nor dropped
 */
public record TopicUpkeep(
        List<UpkeepNote.Sweep> sweeps, List<UpkeepNote.Clean> cleans, List<String> staleFolders, boolean reloading) {
    static final TopicUpkeep NONE = new TopicUpkeep(List.of(), List.of(), List.of(), false);

    /** What a person should look at. */
    public List<String> concerns() {
        List<String> concerns = new ArrayList<>();
        sweeps.forEach(sweep -> trouble("sweep into", sweep).ifPresent(concerns::add));
        cleans.forEach(clean -> trouble("clean of", clean).ifPresent(concerns::add));
        if (reloading) {
            concerns.add(
                    "A reload has not finished, and sweeps and cleans wait for it. Unless it is at work, run the job.");
        }
        if (!staleFolders.isEmpty()) {
            concerns.add("A reload has left old records in %s, such as %s. Run: camus sweep"
                    .formatted(Table.count(staleFolders.size(), "swept folder"), staleFolders.get(0)));
        }
        return concerns;
    }

    private static Optional<String> trouble(String work, UpkeepNote.Entry entry) {
        UpkeepNote.Outcome outcome = entry.outcome();
        return outcome.exitCode() == ExitCode.OK.status()
                ? Optional.empty()
                : Optional.of("The last %s %s ended with code %d. %s"
                        .formatted(work, entry.directory(), outcome.exitCode(), outcome.problem()));
    }
}
