package io.camus.example;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.camus.example.fixture.BrokenWriterProvider;
import io.camus.example.fixture.BuildOutput;
import io.camus.example.fixture.ChildProcess;
import io.camus.example.fixture.HadoopCluster;
import io.camus.example.fixture.InProcessJob;
import io.camus.example.fixture.NumberedTopic;
import io.camus.example.fixture.SharedServers;
import io.camus.testkit.EmbeddedKafka;
import io.camus.testkit.EmbeddedRegistry;
import io.camus.testkit.Output;
import java.io.File;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.apache.avro.file.DataFileStream;
import org.apache.avro.generic.GenericDatumReader;
import org.apache.hadoop.yarn.api.records.ApplicationReport;
import org.apache.hadoop.yarn.api.records.FinalApplicationStatus;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.api.io.TempDir;

/** The job jar as {@code hadoop jar} starts it, on HDFS and in YARN containers. */
@ExtendWith(SharedServers.class)
class YarnIT {
    private final EmbeddedKafka kafka;
    private final EmbeddedRegistry registry;
    private final HadoopCluster cluster;

    @TempDir
    Path directory;

    YarnIT(EmbeddedKafka kafka, EmbeddedRegistry registry, HadoopCluster cluster) {
        this.kafka = kafka;
        this.registry = registry;
        this.cluster = cluster;
    }

    @Test
    void theseTestsMeetLibrariesThatClashWithOurs() throws IOException {
        List<String> ours =
                List.of(BuildOutput.STANDALONE.resolve("lib").toFile().list());
        List<String> hadoops = Stream.of(BuildOutput.hadoopClassPath().split(File.pathSeparator))
                .map(jar -> new File(jar).getName())
                .filter(name -> name.matches("(avro|jackson-databind|commons-cli)-\\d.*"))
                .toList();

        assertThat(hadoops).hasSize(3).doesNotContainAnyElementsOf(ours);
    }

    @Test
    void loadsZstdAvroParquetProtobufAndAPluginsTopicAndThenOnlyWhatIsNew() throws Exception {
        NumberedTopic views = NumberedTopic.avro(kafka, registry, "yarn_views");
        NumberedTopic log = NumberedTopic.accessLog(kafka, "yarn_log");
        NumberedTopic columns = NumberedTopic.avro(kafka, registry, "yarn_parquet");
        Path settings = NumberedTopic.settings(directory, kafka, registry, "/loads", """
                camus.job.name=loads
                kafka.whitelist.topics=yarn_views,yarn_log,yarn_parquet,yarn_proto
                camus.converters.yarn_proto=hash
                camus.converter.hash.fields=name
                camus.converter.hash.secret=Jefe
                mapred.output.compress=true
                etl.output.codec=zstd
                camus.message.decoder.class.yarn_log=io.camus.example.plugins.AccessLogDecoder
                etl.record.writer.provider.class.yarn_parquet=com.linkedin.camus.etl.kafka.common.ParquetRecordWriterProvider
                """);
        ProcessBuilder run = cluster.hadoopJar(directory, "-libjars", BuildOutput.PLUGINS_JAR, "-P", settings);
        var data = new org.apache.hadoop.fs.Path("/loads/data");

        views.produce(150);
        log.produce(100);
        columns.produce(100);
        produceProtobuf("yarn_proto", "what do ya want for nothing?");
        ChildProcess.Result first = ChildProcess.run(run).assertCode(0);

        views.assertLoadedOnce(cluster.fs(), "/loads");
        log.assertLoadedOnce(cluster.fs(), "/loads");
        columns.assertLoadedOnce(cluster.fs(), "/loads");
        // The second example of RFC 4231: the converter's secret has reached the container.
        assertThat(Output.avroRecords(cluster.fs(), new org.apache.hadoop.fs.Path(data, "yarn_proto")))
                .singleElement()
                .asString()
                .contains("5bdcc146bf60754e");
        assertThat(first.err()).doesNotContain("DEBUG", "INFO", "WARN", "SLF4J");
        var firstFiles = Output.files(cluster.fs(), data);
        for (var file : firstFiles) {
            if (file.toString().contains("/yarn_parquet/")) {
                assertThat(file.getName()).endsWith(".parquet");
                continue;
            }
            try (var avro = new DataFileStream<>(cluster.fs().open(file), new GenericDatumReader<>())) {
                assertThat(avro.getMetaString("avro.codec")).isEqualTo("zstandard");
            }
        }

        views.produce(50);
        ChildProcess.run(run).assertCode(0);

        views.assertLoadedOnce(cluster.fs(), "/loads");
        log.assertLoadedOnce(cluster.fs(), "/loads");
        var secondFiles = Output.files(cluster.fs(), data);
        assertThat(secondFiles).containsAll(firstFiles);

        ChildProcess.run(run).assertCode(0);

        assertThat(Output.files(cluster.fs(), data)).isEqualTo(secondFiles);
        assertThat(cluster.applications("loads"))
                .as("one application for each run that had work")
                .hasSize(2)
                .extracting(ApplicationReport::getFinalApplicationStatus)
                .doesNotContain(FinalApplicationStatus.FAILED, FinalApplicationStatus.KILLED);
    }

    private void produceProtobuf(String topic, String name) throws Exception {
        int id = registry.register(
                topic + "-value", "PROTOBUF", "syntax = \"proto3\"; message User { string name = 1; }");
        // The framing, the index of the first message, and field 1 with its length.
        byte[] payload = ByteBuffer.allocate(8 + name.length())
                .put((byte) 0)
                .putInt(id)
                .put(new byte[] {0, 10, (byte) name.length()})
                .put(name.getBytes(UTF_8))
                .array();
        kafka.createTopic(topic, 1);
        try (var producer = kafka.producer()) {
            producer.send(new ProducerRecord<>(topic, payload)).get();
        }
    }

    @Test
    void reloadsASweptDayAndKeepsSecretsOutOfBothJobs() throws Exception {
        NumberedTopic views = NumberedTopic.avro(kafka, registry, "yarn_reload");
        Path settings = NumberedTopic.settings(directory, kafka, registry, "/reloads", """
                camus.job.name=reloads
                kafka.whitelist.topics=yarn_reload
                camus.converters=none
                camus.converter.hash.fields=path
                camus.converter.hash.secret=hunter2-hash
                kafka.properties.ssl.key.password=hunter2-kafka
                basic.auth.user.info=etl:hunter2-registry
                camus.sweeper.dest.subdir=daily
                camus.sweeper.days.ago=1
                camus.sweeper.key.fields=path
                camus.sweeper.clean.retention.days.global=1
                mapreduce.task.files.preserve.filepattern=.*
                """);
        InProcessJob job = new InProcessJob(directory, kafka, "yarn_reload")
                .setAll(settings)
                .set("fs.defaultFS", cluster.fs().getUri());
        views.produce(150);
        job.run("run", "-Dcamus.converters=hash").expect(0);
        job.run("sweep").expect(0);

        ChildProcess.run(cluster.hadoopJar(
                        directory,
                        "reload",
                        "-P",
                        settings,
                        "--topic",
                        "yarn_reload",
                        "--from",
                        NumberedTopic.timeOf(0),
                        "--to",
                        NumberedTopic.timeOf(60),
                        "--yes"))
                .assertCode(0);

        // The cleaner leaves any source that the day has not absorbed.
        job.run("clean").expect(0);
        views.assertSweptOnce(cluster.fs(), "/reloads");
        job.run("verify", "--deep").expect(0);
        for (String name : List.of("reloads", "Camus sweep of yarn_reload")) {
            List<ApplicationReport> applications = cluster.applications(name);
            assertThat(applications).as(name).hasSize(1);
            String jobXml = "/staging/%s/.staging/%s/job.xml"
                    .formatted(
                            System.getProperty("user.name"),
                            applications.get(0).getApplicationId().toString().replace("application", "job"));
            assertThat(Output.text(cluster.fs(), new org.apache.hadoop.fs.Path(jobXml)))
                    .as(name)
                    .contains("camus.converter.hash.secret", "ssl.key.password", "basic.auth.user.info")
                    .doesNotContain("hunter2");
        }
    }

    @Test
    void backfillsExactlyAPeriodAndTouchesNothingOfTheJob() throws Exception {
        NumberedTopic views = NumberedTopic.avro(kafka, registry, "yarn_backfill");
        Path settings = NumberedTopic.settings(directory, kafka, registry, "/backfills", """
                camus.job.name=backfills
                kafka.whitelist.topics=yarn_backfill
                """);
        views.produce(150);

        ChildProcess.run(cluster.hadoopJar(
                        directory,
                        "backfill",
                        "-P",
                        settings,
                        "--topic",
                        "yarn_backfill",
                        "--from",
                        NumberedTopic.timeOf(45),
                        "--to",
                        NumberedTopic.timeOf(130),
                        "--into",
                        "/copy/data",
                        "--format",
                        "parquet"))
                .assertCode(0);

        views.assertLoadedOnce(cluster.fs(), "/copy", 45, 130);
        assertThat(Output.files(cluster.fs(), new org.apache.hadoop.fs.Path("/copy/data")))
                .allMatch(file -> file.getName().endsWith(".parquet"));
        assertThat(cluster.applications("backfills")).hasSize(1);
        for (String untouched : List.of("/backfills/data", "/backfills/history")) {
            assertThat(cluster.fs().exists(new org.apache.hadoop.fs.Path(untouched)))
                    .as(untouched)
                    .isFalse();
        }
    }

    @Test
    void theDriverPrintsTheRootCauseOfAFailureInATask() throws Exception {
        NumberedTopic.avro(kafka, registry, "yarn_broken").produce(10);
        Path settings = NumberedTopic.settings(directory, kafka, registry, "/broken", """
                kafka.whitelist.topics=yarn_broken
                mapreduce.map.maxattempts=1
                """);

        ChildProcess.Result result = ChildProcess.run(cluster.hadoopJar(
                        directory,
                        "-P",
                        settings,
                        "-Detl.record.writer.provider.class=" + BrokenWriterProvider.class.getName(),
                        "-libjars",
                        BuildOutput.pluginJar(BrokenWriterProvider.class, directory)))
                .assertCode(1);

        assertThat(result.err()).contains(BrokenWriterProvider.ROOT_CAUSE).doesNotContain("\tat ");
        assertThat(Output.files(cluster.fs(), new org.apache.hadoop.fs.Path("/broken/data")))
                .isEmpty();
    }

    @Test
    void containersUseTheJavaHomeThatTheJobNames() throws Exception {
        Path calls = directory.resolve("calls");
        Path java = Files.createDirectories(directory.resolve("jdk/bin")).resolve("java");
        Files.writeString(
                java, "#!/bin/sh\necho \"$@\" >> '%s'\nexec '%s' \"$@\"\n".formatted(calls, BuildOutput.JAVA));
        assertThat(java.toFile().setExecutable(true)).isTrue();
        NumberedTopic views = NumberedTopic.avro(kafka, registry, "yarn_java");
        views.produce(10);
        Path settings =
                NumberedTopic.settings(directory, kafka, registry, "/java", """
                kafka.whitelist.topics=yarn_java
                yarn.app.mapreduce.am.env=JAVA_HOME=%1$s
                mapreduce.map.env=JAVA_HOME=%1$s
                """.formatted(directory.resolve("jdk")));

        ChildProcess.run(cluster.hadoopJar(directory, "-P", settings)).assertCode(0);

        views.assertLoadedOnce(cluster.fs(), "/java");
        assertThat(calls).content().contains("MRAppMaster", "YarnChild");
    }

    @Test
    void theDriverPrintsWhyAContainerDied() throws Exception {
        NumberedTopic.avro(kafka, registry, "yarn_dead").produce(10);
        Path settings = NumberedTopic.settings(directory, kafka, registry, "/dead", """
                kafka.whitelist.topics=yarn_dead
                mapreduce.map.maxattempts=1
                mapreduce.map.java.opts=-XX:+NoSuchOption
                """);

        ChildProcess.Result result =
                ChildProcess.run(cluster.hadoopJar(directory, "-P", settings)).assertCode(1);

        assertThat(result.err()).contains("Unrecognized VM option 'NoSuchOption'");
    }
}
