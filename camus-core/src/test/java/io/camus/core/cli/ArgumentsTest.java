package io.camus.core.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.camus.core.CamusException;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.util.List;
import java.util.Properties;
import java.util.stream.Stream;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.mapred.JobConf;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ArgumentsTest {
    @TempDir
    java.nio.file.Path directory;

    private String file(byte[] content) throws IOException {
        return Files.write(directory.resolve("my job.properties"), content).toString();
    }

    private static Configuration configure(String... args) throws IOException {
        Configuration conf = new JobConf();
        Arguments.parse(List.of(args), List.of()).configure(conf, new Properties(), List.of());
        return conf;
    }

    @Test
    void definitionsWinWhereverTheyStandAndFilesWinOverResources() throws IOException {
        String file = file("a=file\nb=file\nc=file\nmapreduce.job.maps=3\n".getBytes(UTF_8));

        Configuration conf = configure(
                "-Da=x=y", "-D", "mapred.map.tasks=9", "-P", file, "-p", "/defaults.properties", "-D", "b=\"last\"");

        assertThat(Stream.of("a", "b", "c", "d", "mapreduce.job.maps").map(conf::get))
                .containsExactly("x=y", "\"last\"", "file", "resource", "9");
    }

    @Test
    void anUntidyFileReadsAsACleanOne() throws IOException {
        String untidy =
                "\uFEFFfirst = caf\u00e9 \t\r\nlist=a,\\  \r\n   b\r\ntwice=1\r\ntwice=2\r\nspace=\\ \r\ntab=\\t \r\nmapreduce.task.timeout=\r\n";

        Configuration conf = configure("-P", file(untidy.getBytes(UTF_8)));

        assertThat(Stream.of("first", "list", "twice", "space", "tab", "mapreduce.task.timeout")
                        .map(conf::get))
                .containsExactly("caf\u00e9", "a,b", "2", " ", "\t", "600000");
    }

    @Test
    void aFileInAnotherEncodingIsRefusedOnlyWhereThatChangesAValue() throws IOException {
        assertThat(configure("-P", file("# caf\u00e9\na=b".getBytes(StandardCharsets.ISO_8859_1)))
                        .get("a"))
                .isEqualTo("b");
        assertThatThrownBy(() -> configure("-P", file("name=caf\u00e9".getBytes(StandardCharsets.ISO_8859_1))))
                .hasMessageContainingAll("name in", "not UTF-8");
        assertThatThrownBy(() -> configure("-P", file("a=b".getBytes(StandardCharsets.UTF_16))))
                .hasMessageContaining("UTF-16");
    }

    @ParameterizedTest
    @CsvSource({
        "-P /no/such/file, can't be read",
        "-p absent.properties, not on the class path",
        "-D novalue, KEY=VALUE",
        "--frobnicate, Unrecognized option",
        "--verbose, No settings were given",
        "-Da=b -libjars /no/such.jar, such.jar"
    })
    void aMistakeIsNamed(String line, String expected) {
        assertThatThrownBy(() -> configure(line.split(" ")))
                .isInstanceOf(CamusException.class)
                .hasMessageContaining(expected);
    }
}
