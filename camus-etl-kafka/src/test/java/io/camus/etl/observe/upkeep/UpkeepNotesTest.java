package io.camus.etl.observe.upkeep;

import static org.assertj.core.api.Assertions.assertThat;

import io.camus.core.note.LoadNotes;
import io.camus.core.note.UpkeepNote;
import io.camus.core.note.UpkeepNotes;
import io.camus.core.store.local.LocalStorage;
import io.camus.testkit.fault.FaultyStorage;
import java.io.IOException;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import org.apache.hadoop.fs.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class UpkeepNotesTest {
    private final java.nio.file.Path directory;
    private final UpkeepNotes notes;

    UpkeepNotesTest(@TempDir java.nio.file.Path root) {
        directory = root.resolve("_camus");
        notes = new UpkeepNotes(new LocalStorage(), new Path(root.toUri()));
    }

    private static UpkeepNote cleaned(String topic, long time) {
        UpkeepNote.Removed none = new UpkeepNote.Removed(0, 0);
        return new UpkeepNote(
                List.of(),
                List.of(new UpkeepNote.Clean(topic, "hourly", new UpkeepNote.Outcome(time, 0, ""), none, none)));
    }

    @Test
    void versionOneStillOpens() throws IOException {
        Files.copy(
                java.nio.file.Path.of("src/test/resources/stored/upkeep-v1.json.gz"),
                Files.createDirectories(directory).resolve("upkeep.000000000007.note.json.gz"));

        assertThat(notes.read())
                .isEqualTo(new UpkeepNote(
                        List.of(new UpkeepNote.Sweep(
                                "page_views",
                                "daily",
                                new UpkeepNote.Outcome(1773190800000L, 0, ""),
                                List.of("./page_views/daily"),
                                "2026/03/10",
                                1773100800000L,
                                new UpkeepNote.Merged(1, 24, 5760, 12))),
                        List.of(new UpkeepNote.Clean(
                                "page_views",
                                "hourly",
                                new UpkeepNote.Outcome(
                                        1773194400000L, 3, "Topic page_views: files past their retention are kept."),
                                new UpkeepNote.Removed(48, 96_000),
                                new UpkeepNote.Removed(2, 7000)))));
    }

    /** One rival takes the number that the writer is after. Two also free it again. */
    @ParameterizedTest
    @ValueSource(ints = {1, 2})
    void aWriterThatIsOvertakenLosesNeitherItsEntryNorAnothers(int rivals) throws IOException {
        notes.add(cleaned("first", 1));
        AtomicInteger left = new AtomicInteger(rivals);
        FaultyStorage stalling = new FaultyStorage(new LocalStorage(), point -> {
            while (point.operation() == FaultyStorage.Operation.CREATE && left.get() > 0) {
                notes.add(cleaned("rival" + left.getAndDecrement(), 1));
            }
        });

        new UpkeepNotes(stalling, notes.root()).add(cleaned("slow", 1));

        assertThat(notes.read().cleans())
                .map(UpkeepNote.Clean::topic)
                .hasSize(2 + rivals)
                .contains("first", "rival1", "slow");
        assertThat(directory.toFile().list()).hasSize(1);
    }

    @Test
    void anEarlierRunThatIsNotedLaterDoesNotReplaceTheLast() throws IOException {
        notes.add(cleaned("a", 1));
        notes.add(cleaned("a", 3));
        notes.add(cleaned("a", 2));

        assertThat(notes.read()).isEqualTo(cleaned("a", 3));
    }

    @Test
    void theNoteIsNotTakenForThatOfALoad() throws IOException {
        notes.add(cleaned("a", 1));
        LoadNotes loads = new LoadNotes(notes.storage(), notes.root());
        List<String> unreadable = new ArrayList<>();

        assertThat(loads.readAll(unreadable::add)).isEmpty();
        assertThat(unreadable).isEmpty();
        assertThat(loads.isLoadedInto()).isFalse();
    }
}
