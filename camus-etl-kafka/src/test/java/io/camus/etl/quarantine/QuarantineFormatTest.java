package io.camus.etl.quarantine;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.camus.etl.Mutations;
import io.camus.etl.model.PartitionId;
import io.camus.testkit.fault.MemoryStorage;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.apache.hadoop.fs.Path;
import org.junit.jupiter.api.Test;

class QuarantineFormatTest {
    private static final Path FILE = new Path("/quarantine/clicks/1.400.402.2.a.avro");

    private static List<String> read(byte[] bytes) throws IOException {
        MemoryStorage storage = new MemoryStorage();
        storage.createIfAbsent(FILE, bytes);
        List<String> records = new ArrayList<>();
        new QuarantineFile(new PartitionId("clicks", 1), 400, 402, 2, FILE, bytes.length)
                .read(
                        storage,
                        (record, rejection) -> records.add(List.of(
                                        record.partitionId(),
                                        record.getOffset(),
                                        record.getTimestamp(),
                                        Arrays.toString(record.getKey()),
                                        new String(record.getPayload(), UTF_8),
                                        record.getHeaders().stream()
                                                .map(header ->
                                                        header.getKey() + "=" + Arrays.toString(header.getValue()))
                                                .toList(),
                                        rejection.reason(),
                                        rejection.detail())
                                .toString()));
        return records;
    }

    @Test
    void aVersionOneFileStillOpens() throws IOException {
        assertThat(read(Mutations.sample("quarantine.avro")))
                .containsExactly(
                        "[topic clicks, partition 1, 400, 1234, [7], not json, [trace=[9], empty=null], UNDECODABLE, bad token]",
                        "[topic clicks, partition 1, 401, 1235, null, {}, [], BAD_TIME, no time]");
    }
}
