package com.linkedin.camus.etl.kafka;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.camus.testkit.EmbeddedKafka;
import io.camus.testkit.Output;
import java.nio.file.Path;
import java.util.Properties;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The job as a scheduler embeds it. */
class CamusJobTest {
    @TempDir
    Path directory;

    @Test
    void loadsWithTheConstructorsProperties() throws Exception {
        try (EmbeddedKafka kafka = EmbeddedKafka.start()) {
            kafka.createTopic("events", 1);
            try (var producer = kafka.producer()) {
                producer.send(new ProducerRecord<>("events", "{\"n\":1}".getBytes(UTF_8)))
                        .get();
            }

            new CamusJob(properties(kafka.brokers())).run();
        }

        assertThat(Output.lines(directory.resolve("data/events"))).containsExactly("{\"n\":1}");
    }

    @Test
    void badSettingsAreAnExitCodeForAToolAndAnExceptionForAScheduler() throws Exception {
        CamusJob job = new CamusJob(properties(""));

        assertThat(job.run(new String[0])).isEqualTo(2);
        assertThatThrownBy(job::run).hasMessageContaining("exit code 2");
    }

    @Test
    void aJobCancelledBeforeItStartsTouchesNothing() throws Exception {
        CamusJob job = new CamusJob(properties(""));

        job.cancel();

        assertThatThrownBy(job::run).hasMessageContaining("exit code 1");
        assertThat(directory).isEmptyDirectory();
    }

    private Properties properties(String brokers) {
        Properties properties = new Properties();
        properties.put("kafka.brokers", brokers);
        properties.put("etl.destination.path", directory.resolve("data").toString());
        properties.put("etl.execution.base.path", directory.resolve("staging").toString());
        properties.put(
                "etl.execution.history.path", directory.resolve("history").toString());
        properties.put("camus.message.decoder.class", "com.linkedin.camus.etl.kafka.coders.JsonStringMessageDecoder");
        properties.put(
                "etl.record.writer.provider.class", "com.linkedin.camus.etl.kafka.common.StringRecordWriterProvider");
        return properties;
    }
}
