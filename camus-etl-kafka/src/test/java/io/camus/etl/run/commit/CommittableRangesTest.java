package io.camus.etl.run.commit;

import static org.assertj.core.api.Assertions.assertThat;

import io.camus.core.destination.PartitionId;
import io.camus.core.destination.StagedFile;
import io.camus.etl.model.AuditCount;
import io.camus.etl.model.CoveredRange;
import io.camus.etl.model.Hold;
import io.camus.etl.model.Plan;
import io.camus.etl.model.Position;
import io.camus.etl.model.PulledRange;
import io.camus.etl.model.Range;
import io.camus.etl.model.RecordCounts;
import io.camus.etl.model.TopicState;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.junit.jupiter.api.Test;

class CommittableRangesTest {
    private static final PartitionId ID = new PartitionId("a", 0);
    private static final Plan PLAN = new Plan(
            "cluster",
            new TreeMap<>(Map.of("a", new TopicState("id", new TreeMap<>(Map.of(0, Position.at(0)))))),
            List.of(),
            List.of(new Range(ID, Position.at(0), 30, 1, 0)),
            List.of());

    private static PulledRange piece(long start, long end, int epoch) {
        StagedFile file = new StagedFile(
                StagedFile.Kind.DATA, ID, start, end, "staged" + start, "path" + start, "", 1, end - start, "");
        return new PulledRange(
                new CoveredRange(
                        ID,
                        start,
                        end,
                        RecordCounts.of(end - start, 100),
                        List.of(new AuditCount("a", 0, 600_000, "s", "s", end - start, start, end)),
                        List.of()),
                epoch,
                epoch,
                List.of(file),
                "",
                List.of());
    }

    private static long next(CommittableRanges kept) {
        return kept.change().topics().get("a").partitions().get(0).next();
    }

    @Test
    void piecesAfterAHoleAreDroppedWithTheirFilesAndCounts() {
        CommittableRanges kept =
                CommittableRanges.of(PLAN, List.of(piece(20, 30, 0), piece(10, 15, 0), piece(0, 10, 0)), 1);

        assertThat(next(kept)).isEqualTo(15);
        assertThat(kept.change().details().files()).extracting(StagedFile::path).containsExactly("path0", "path10");
        assertThat(kept.change().details().audit())
                .containsExactly(new AuditCount("a", 0, 600_000, "s", "s", 15, 0, 15));
    }

    @Test
    void aFailedFirstPieceHoldsThePartition() {
        CommittableRanges kept =
                CommittableRanges.of(PLAN, List.of(PulledRange.nothing(ID, 0, "disk full"), piece(10, 30, 0)), 1);

        assertThat(kept.change().topics()).isEqualTo(PLAN.topics());
        assertThat(kept.troubles()).containsExactly(Hold.of(ID, "disk full"));
    }

    @Test
    void aChangeOfLeaderBetweenPiecesIsLeftForTheNextRunToCheck() {
        assertThat(next(CommittableRanges.of(PLAN, List.of(piece(0, 10, 0), piece(10, 30, 1)), 1)))
                .isEqualTo(10);
    }
}
