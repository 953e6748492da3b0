package io.camus.core.ledger;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.camus.core.CamusException;
import io.camus.core.ExitCode;
import java.io.IOException;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneOffset;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class RunLockTest {
    private static final Clock NOON = Clock.fixed(Instant.parse("2026-03-10T12:00:00Z"), ZoneOffset.UTC);

    @TempDir
    java.nio.file.Path directory;

    private RunLock acquire(String run, Duration later) throws IOException {
        return RunLock.acquire(
                new Path(directory.toUri()), run, Duration.ofHours(6), Clock.offset(NOON, later), new Configuration());
    }

    @Test
    void aRivalIsBusyThenFailsWhenTheHolderIsTooOldThenGetsTheLock() throws IOException {
        RunLock first = acquire("first", Duration.ZERO);

        assertThatThrownBy(() -> acquire("second", Duration.ofMinutes(5)))
                .hasMessageContainingAll("Run first", "5 min")
                .isInstanceOfSatisfying(
                        CamusException.class, e -> assertThat(e.code()).isEqualTo(ExitCode.BUSY));
        assertThatThrownBy(() -> acquire("second", Duration.ofHours(7)))
                .isInstanceOfSatisfying(
                        CamusException.class, e -> assertThat(e.code()).isEqualTo(ExitCode.FAILED));
        first.close();
        acquire("third", Duration.ofHours(7)).close();
    }
}
