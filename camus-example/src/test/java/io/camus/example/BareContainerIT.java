package io.camus.example;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import io.camus.example.fixture.BuildOutput;
import io.camus.example.fixture.ChildProcess;
import io.camus.example.fixture.NumberedTopic;
import io.camus.example.fixture.SharedServers;
import io.camus.testkit.EmbeddedKafka;
import io.camus.testkit.EmbeddedRegistry;
import io.camus.testkit.LocalJob;
import io.camus.testkit.Output;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.api.io.TempDir;

/** What a container or cron may lack: a locale, and a name for its user. */
@ExtendWith(SharedServers.class)
@EnabledOnOs(OS.LINUX)
class BareContainerIT {
    @TempDir
    Path directory;

    @Test
    void aValueBeyondAsciiIsLoadedVerifiedAndSweptUnderTheCLocale(EmbeddedKafka kafka, EmbeddedRegistry registry)
            throws Exception {
        kafka.createTopic("cities", 1);
        new LocalJob(kafka, directory).send("cities", "{\"city\":\"München\",\"timestamp\":1709287200000}");
        Path settings = NumberedTopic.settings(directory, kafka, registry, directory, """
                kafka.whitelist.topics=cities
                camus.message.decoder.class=com.linkedin.camus.etl.kafka.coders.JsonStringMessageDecoder
                etl.record.writer.provider.class=com.linkedin.camus.etl.kafka.common.StringRecordWriterProvider
                camus.path.template={topic}/hourly/{time:yyyy/MM/dd}/{field:city}
                camus.sweeper.dest.subdir=daily
                camus.sweeper.days.ago=1
                """);
        ProcessBuilder command = ChildProcess.command(
                directory,
                "bash",
                "-c",
                "for step in run 'verify --deep' sweep; do \"$0\" $step -P \"$1\" || exit; done; find data -type f",
                BuildOutput.STANDALONE.resolve("bin/camus"),
                settings);
        command.environment().put("LC_ALL", "C");

        assertThat(ChildProcess.run(command).assertCode(0).out())
                .contains("/01/München/cities.", "/daily/2024/03/01/München/part-")
                .doesNotContain("_quarantine");
    }

    @Test
    void aUserIdWithNoNameCanLoadAndSweep(EmbeddedKafka kafka, EmbeddedRegistry registry) throws Exception {
        // In a user namespace of its own, the test's user has another id, and still its own rights.
        String nameless = "unshare --user --map-user=54321 --map-group=54321 ";
        assumeTrue(
                ChildProcess.run(ChildProcess.command(directory, "bash", "-c", nameless + "true"))
                                .code()
                        == 0,
                "needs user namespaces");
        NumberedTopic feed = NumberedTopic.avro(kafka, registry, "nameless");
        feed.produce(10);
        Path settings = NumberedTopic.settings(directory, kafka, registry, directory, """
                kafka.whitelist.topics=nameless
                camus.sweeper.dest.subdir=daily
                camus.sweeper.days.ago=1
                """);

        ChildProcess.run(ChildProcess.command(
                        directory,
                        "bash",
                        "-c",
                        "for step in run sweep; do " + nameless
                                + "\"$0\" $step -P \"$1\" -libjars \"$2\" || exit; done",
                        BuildOutput.STANDALONE.resolve("bin/camus"),
                        settings,
                        BuildOutput.PLUGINS_JAR))
                .assertCode(0);

        assertThat(Output.avroRecords(directory.resolve("data/nameless/daily"))).hasSize(10);
    }
}
