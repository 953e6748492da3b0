package io.camus.sweep.swap;

import static org.assertj.core.api.Assertions.assertThat;

import io.camus.core.json.StoredJson;
import io.camus.core.store.local.LocalStorage;
import io.camus.core.swept.AbsorbedList;
import io.camus.core.swept.CleanReceipt;
import io.camus.sweep.plan.SweepRecipe;
import java.io.File;
import java.io.IOException;
import java.util.List;
import org.apache.hadoop.fs.Path;
import org.junit.jupiter.api.Test;

/** What a release stored must open in every later one. */
class StoredFormatsTest {
    private static <T> T open(String sample, StoredJson<T> format) throws IOException {
        return format.read(
                new LocalStorage(), new Path(new File("src/test/resources/stored/v1", sample + ".json.gz").toURI()));
    }

    @Test
    void versionOneStillOpens() throws IOException {
        String source = "2026/03/10/14/a.1.0.2.2.1773151200000";

        assertThat(open("absorbed", AbsorbedList.FORMAT))
                .isEqualTo(new AbsorbedList(
                        List.of(new AbsorbedList.Source(source, 24, 1773155000000L, "")),
                        List.of(new AbsorbedList.Output("part-r-00000", 12, 1, "", false)),
                        AbsorbedList.Dropped.NONE,
                        false));
        assertThat(open("receipt", CleanReceipt.FORMAT).files())
                .containsExactly(
                        new CleanReceipt.Deleted("hourly/" + source, 24, "hdfs://namenode/data/a/daily/2026/03/10"));
        assertThat(open("commit", SwapCommit.FORMAT))
                .isEqualTo(new SwapCommit(
                        2,
                        "20260311T010000-0123456789ab-0",
                        "20260310T010000-ba9876543210-0",
                        1773190800000L,
                        1773104400000L,
                        SwapCommit.Action.REPLACE,
                        "2026/03/10",
                        SwapCommit.Previous.DELETE,
                        SweepRecipe.NONE));
    }
}
