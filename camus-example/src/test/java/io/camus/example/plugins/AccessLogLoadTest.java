package io.camus.example.plugins;

import static org.assertj.core.api.Assertions.assertThat;

import com.linkedin.camus.etl.kafka.CamusJob;
import io.camus.testkit.EmbeddedKafka;
import io.camus.testkit.LocalJob;
import io.camus.testkit.Output;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class AccessLogLoadTest {
    @Test
    void loadsLinesAsCsvByDayAndStatusAndQuarantinesTheRest(@TempDir Path directory) throws Exception {
        try (EmbeddedKafka kafka = EmbeddedKafka.start()) {
            kafka.createTopic("log", 1);
            LocalJob job = new LocalJob(kafka, directory)
                    .set("camus.message.decoder.class", AccessLogDecoder.class)
                    .set("etl.record.writer.provider.class", CsvWriterProvider.class)
                    .set("etl.partitioner.class", StatusPartitioner.class);
            job.send(
                    "log",
                    "192.0.2.1 - - [13/Aug/2015:10:47:00 +0000] \"GET /a,b HTTP/1.1\" 200 512",
                    "192.0.2.2 - - [14/Aug/2015:00:00:00 +0000] \"GET /c HTTP/1.1\" 404 -",
                    "not a log line");

            // 3: committed, with more than the allowed share in the quarantine.
            assertThat(job.run(new CamusJob())).isEqualTo(3);

            assertThat(Output.lines(job.data().resolve("log/date=2015-08-13/status=200/log.0.1.csv")))
                    .containsExactly("1439462820000,192.0.2.1,GET,\"/a,b\",200,512");
            assertThat(Output.lines(job.data().resolve("log/date=2015-08-14/status=404/log.0.2.csv")))
                    .containsExactly("1439510400000,192.0.2.2,GET,/c,404,");
            assertThat(Output.avroRecords(job.quarantine())).hasSize(1);
        }
    }
}
