package io.camus.etl.run;

import static org.assertj.core.api.Assertions.assertThat;

import io.camus.core.store.local.LocalStorage;
import io.camus.etl.TestJob;
import io.camus.etl.admin.reload.ReloadLake;
import io.camus.etl.kafka.KafkaCluster;
import io.camus.etl.model.ClusterSnapshot;
import io.camus.etl.model.Commit;
import io.camus.etl.run.commit.LoadLedger;
import java.nio.file.Path;
import java.util.stream.IntStream;
import org.apache.hadoop.conf.Configuration;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ArchiveExpiryTest {
    @Test
    void aPartGoesOnlyOnceKafkaHasDeletedAllItsRecords(@TempDir Path root) throws Exception {
        ReloadLake lake = new ReloadLake(root);
        TestJob job = lake.job.set("camus.ledger.retained.commits", 1);
        IntStream.range(0, 6).forEach(hour -> lake.load(0, hour));
        lake.expire(0, 3);
        Configuration conf = new Configuration(false);
        conf.set("kafka.brokers", job.settings.getProperty("kafka.brokers"));
        Commit last = job.lastCommit();

        try (KafkaCluster cluster = new KafkaCluster(conf, () -> false)) {
            ClusterSnapshot snapshot = cluster.snapshot(lake.topic::equals);
            new LoadLedger(
                            new LocalStorage(),
                            new org.apache.hadoop.fs.Path(job.ledger().toUri()))
                    .expireArchive(archived -> ArchiveExpiry.isGone(archived, last, snapshot));
        }

        assertThat(job.ledger().resolve("archive").toFile().list())
                .containsExactlyInAnyOrder("000000000003-000000000004.zip", "000000000005-000000000006.zip");
        assertThat(lake.reload(1, 5).expect(1).err()).contains("the ledger does not know");
        lake.reload(3, 5, "--yes").expect(0);
        assertThat(lake.ids("hourly")).isEqualTo(lake.allIds());
    }
}
