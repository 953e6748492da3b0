package io.camus.etl.run.schedule;

import static org.assertj.core.api.Assertions.assertThat;

import io.camus.core.ExitCode;
import java.time.Duration;
import org.junit.jupiter.api.Test;

class RoundBoardTest {
    private static final Duration LIMIT = Duration.ofMinutes(10);

    private long nanos;
    private final RoundBoard board = new RoundBoard(LIMIT, () -> nanos);

    @Test
    void aJobIsStalledOnceNoRoundHasEndedForTooLong() {
        RoundBoard.Job stuck = board.add("stuck\n.job");
        RoundBoard.Job busy = board.add("busy.job");
        nanos += LIMIT.toNanos();
        assertThat(board.health().isWell()).isTrue();

        busy.roundEnded(ExitCode.BUSY);
        nanos++;
        assertThat(board.health())
                .isEqualTo(new RoundBoard.Health(false, "[stuck?.job] No round has ended for over 600 s.\n"));

        stuck.roundEnded(ExitCode.OK);
        assertThat(board.health().isWell()).isTrue();
    }

    @Test
    void aFailureLastsUntilARoundLoads() {
        RoundBoard.Job job = board.add("");

        job.roundEnded(ExitCode.FAILED);
        job.roundEnded(ExitCode.BUSY);
        assertThat(board.health().isWell()).isFalse();

        job.roundEnded(ExitCode.ATTENTION);
        assertThat(board.health().isWell()).isTrue();
    }

    @Test
    void aProcessThatIsLeftWithNoJobStallsToo() {
        RoundBoard.Job job = board.add("a.job");
        nanos += LIMIT.toNanos();
        job.remove();
        nanos += LIMIT.toNanos();
        assertThat(board.health().isWell()).isTrue();

        nanos++;
        assertThat(board.health()).isEqualTo(new RoundBoard.Health(false, "There is no job to run.\n"));
    }
}
