package io.camus.etl.commit;

import static org.assertj.core.api.Assertions.assertThat;

import io.camus.etl.model.AuditCount;
import io.camus.etl.model.Counts;
import io.camus.etl.model.Covered;
import io.camus.etl.model.Hold;
import io.camus.etl.model.PartitionId;
import io.camus.etl.model.Plan;
import io.camus.etl.model.Position;
import io.camus.etl.model.Pulled;
import io.camus.etl.model.Range;
import io.camus.etl.model.StagedFile;
import io.camus.etl.model.TopicState;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.junit.jupiter.api.Test;

class HarvestTest {
    private static final PartitionId ID = new PartitionId("a", 0);
    private static final Plan PLAN = new Plan(
            "cluster",
            new TreeMap<>(Map.of("a", new TopicState("id", new TreeMap<>(Map.of(0, Position.at(0)))))),
            List.of(),
            List.of(new Range(ID, Position.at(0), 30, 1, 0)),
            List.of());

    private static Pulled piece(long start, long end, int epoch) {
        StagedFile file = new StagedFile(
                StagedFile.Kind.DATA, ID, start, end, "staged" + start, "path" + start, "", 1, end - start, "");
        return new Pulled(
                new Covered(ID, start, end, Counts.of(end - start, 100)),
                epoch,
                epoch,
                List.of(file),
                List.of(new AuditCount("a", 0, 600_000, "s", "s", end - start, start, end)),
                "",
                List.of());
    }

    private static long next(Harvest harvest) {
        return harvest.change().topics().get("a").partitions().get(0).next();
    }

    @Test
    void piecesAfterAHoleAreDroppedWithTheirFilesAndCounts() {
        Harvest harvest = Harvest.of(PLAN, List.of(piece(20, 30, 0), piece(10, 15, 0), piece(0, 10, 0)), 1);

        assertThat(next(harvest)).isEqualTo(15);
        assertThat(harvest.change().details().files())
                .extracting(StagedFile::path)
                .containsExactly("path0", "path10");
        assertThat(harvest.change().details().audit())
                .containsExactly(new AuditCount("a", 0, 600_000, "s", "s", 15, 0, 15));
    }

    @Test
    void aFailedFirstPieceHoldsThePartition() {
        Harvest harvest = Harvest.of(PLAN, List.of(Pulled.nothing(ID, 0, "disk full"), piece(10, 30, 0)), 1);

        assertThat(harvest.change().topics()).isEqualTo(PLAN.topics());
        assertThat(harvest.troubles()).containsExactly(Hold.of(ID, "disk full"));
    }

    @Test
    void aChangeOfLeaderBetweenPiecesIsLeftForTheNextRunToCheck() {
        assertThat(next(Harvest.of(PLAN, List.of(piece(0, 10, 0), piece(10, 30, 1)), 1)))
                .isEqualTo(10);
    }
}
