package io.camus.etl.admin.backfill;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import io.camus.etl.TestJob;
import io.camus.etl.admin.reload.ReloadLake;
import io.camus.testkit.EmbeddedRegistry;
import io.camus.testkit.Output;
import java.io.IOException;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.avro.Schema;
import org.apache.avro.SchemaBuilder;
import org.apache.avro.generic.GenericRecordBuilder;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class BackfillTest {
    private final ReloadLake lake;
    private final TestJob job;
    private final Path into;

    BackfillTest(@TempDir Path root, @TempDir Path into) {
        this.lake = new ReloadLake(root);
        this.job = lake.job;
        this.into = into;
    }

    private TestJob.Result backfill(Path target, String... more) {
        return job.run(Stream.concat(
                        Stream.of(
                                "backfill",
                                "--topic",
                                lake.topic,
                                "--from",
                                "2026-03-10T10",
                                "--to",
                                "2026-03-10 12:00",
                                "--into",
                                target.toString()),
                        Stream.of(more))
                .toArray(String[]::new));
    }

    @Test
    void itWritesExactlyThePeriodAndTouchesNothingOfTheJobs() throws IOException {
        lake.load(0, 9, 10, 12, 11);
        job.send(lake.topic, 1, "no JSON, and not of the period".getBytes(UTF_8));
        lake.send(1, 30, 10);
        lake.dropSecrets();
        Map<Path, FileTime> before = lake.snapshot();

        JsonNode report = backfill(into, "--json").expect(0).json();

        assertThat(ReloadLake.idsOf(Output.lines(into).stream().filter(line -> !line.contains("secret"))))
                .containsExactly(1, 3, 5);
        assertThat(report.get("searched").toString().replace("\"", ""))
                .isEqualTo("[{partition:0,from:0,to:4,written:2},{partition:1,from:0,to:3,written:1}]");
        assertThat(into.toFile().list()).containsExactly(lake.topic);
        assertThat(into.resolve(lake.topic + "/_SUCCESS")).exists();
        assertThat(lake.snapshot()).isEqualTo(before);
        assertThat(backfill(into).expect(2).err()).contains("already holds");
    }

    @Test
    void aSlackNarrowsTheSearchAndAFormatChoosesTheWriter() throws IOException {
        try (EmbeddedRegistry registry = EmbeddedRegistry.start()) {
            job.useAvro(registry);
            Schema schema =
                    SchemaBuilder.record("E").fields().requiredLong("timestamp").endRecord();
            job.send(IntStream.of(1, 8, 10, 13, 20)
                    .mapToObj(hour -> ReloadLake.at(hour).toEpochMilli())
                    .map(time -> new ProducerRecord<byte[], byte[]>(
                            lake.topic,
                            0,
                            time,
                            null,
                            registry.encode(
                                    lake.topic,
                                    new GenericRecordBuilder(schema)
                                            .set("timestamp", time)
                                            .build())))
                    .toList());

            JsonNode report = backfill(into, "--slack", "2h", "--format", "parquet", "--json")
                    .expect(0)
                    .json();

            assertThat(report.at("/searched/0").toString().replace("\"", ""))
                    .isEqualTo("{partition:0,from:1,to:4,written:1}");
            assertThat(Output.files(into)).singleElement().asString().endsWith(".parquet");
            assertThat(job.root().resolve("exec")).doesNotExist();
        }
    }

    @Test
    void itSaysWhenKafkaMayHaveLostSomeOfThePeriod() throws Exception {
        lake.send(0, 10, 11);
        lake.expire(0, 1);

        assertThat(backfill(into).expect(3).err()).contains("before offset 1");

        assertThat(ReloadLake.idsOf(Output.lines(into).stream())).containsExactly(1);
    }

    @Test
    void itKeepsOutOfTheDestination() {
        assertThat(backfill(job.root().resolve("data/copy")).expect(2).err()).contains("the job's own directory");
    }
}
