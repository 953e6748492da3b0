package io.camus.testkit;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.github.luben.zstd.ZstdOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.zip.DeflaterOutputStream;
import java.util.zip.GZIPOutputStream;
import org.apache.avro.Schema;
import org.apache.avro.SchemaBuilder;
import org.apache.avro.file.CodecFactory;
import org.apache.avro.file.DataFileWriter;
import org.apache.avro.generic.GenericDatumWriter;
import org.apache.avro.generic.GenericRecord;
import org.apache.avro.generic.GenericRecordBuilder;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.io.compress.SnappyCodec;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class OutputTest {
    @TempDir
    Path directory;

    @Test
    void readsTextOfEveryCodecAndLeavesOutHiddenFiles() throws IOException {
        SnappyCodec snappy = new SnappyCodec();
        snappy.setConf(new Configuration(false));
        write(create("a/1"), "plain é\n");
        write(new GZIPOutputStream(create("a/2.gz")), "gzip\n");
        write(new DeflaterOutputStream(create("b/3.deflate")), "deflate\n");
        write(snappy.createOutputStream(create("b/4.snappy")), "snappy\n");
        write(new ZstdOutputStream(create("b/5.zst")), "zstd\n");
        write(create("_hidden/6"), "hidden\n");
        write(create("a/.7"), "hidden\n");

        assertThat(Output.lines(directory)).containsExactly("plain é", "gzip", "deflate", "snappy", "zstd");
        assertThat(Output.files(directory.resolve("absent"))).isEmpty();
    }

    @ParameterizedTest
    @ValueSource(strings = {"null", "deflate", "snappy", "zstandard"})
    void readsAvroOfEveryCodec(String codec) throws IOException {
        Schema schema = SchemaBuilder.record("View").fields().requiredInt("n").endRecord();
        GenericRecord record = new GenericRecordBuilder(schema).set("n", 3).build();
        try (DataFileWriter<GenericRecord> writer = new DataFileWriter<>(new GenericDatumWriter<>())) {
            writer.setCodec(CodecFactory.fromString(codec))
                    .create(schema, create("a/1.avro"))
                    .append(record);
        }

        assertThat(Output.avroRecords(directory)).containsExactly(record);
    }

    private OutputStream create(String name) throws IOException {
        Files.createDirectories(directory.resolve(name).getParent());
        return Files.newOutputStream(directory.resolve(name));
    }

    private static void write(OutputStream out, String text) throws IOException {
        try (out) {
            out.write(text.getBytes(UTF_8));
        }
    }
}
