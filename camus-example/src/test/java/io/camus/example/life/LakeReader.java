package io.camus.example.life;

import io.camus.core.store.local.LocalStorage;
import io.camus.formats.file.InputFile;
import io.camus.formats.parquet.ParquetInput;
import io.camus.testkit.Output;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.avro.generic.GenericDatumReader;
import org.apache.avro.io.DecoderFactory;

/** Reads a topic's directories as a consumer would. */
record LakeReader(Path topic, Path quarantine) {
    /** A record as it was found. */
    record Row(long serial, Set<String> facts) {}

    private static final Pattern SERIAL = Pattern.compile("(?:^\\.serial=|\"serial\":)(\\d+)");
    private static final Pattern ESCAPE = Pattern.compile("\\\\u(000a|000d|005c)");

    /** The rows under {@code hourly} or {@code daily}, by the start of their directory's period. */
    SortedMap<Instant, List<Row>> rows(String layout) throws IOException {
        SortedMap<Instant, List<Row>> rows = new TreeMap<>();
        for (org.apache.hadoop.fs.Path found : Output.files(topic.resolve(layout))) {
            Path file = Path.of(found.toUri());
            for (Set<String> facts : read(file)) {
                long serial = facts.stream()
                        .flatMap(fact -> SERIAL.matcher(fact).results())
                        .map(match -> Long.valueOf(match.group(1)))
                        .findFirst()
                        .orElse(-1L);
                rows.computeIfAbsent(periodOf(file, layout), period -> new ArrayList<>())
                        .add(new Row(serial, facts));
            }
        }
        return rows;
    }

    private static List<Set<String>> read(Path file) throws IOException {
        if (file.toString().endsWith(".avro")) {
            return Output.avroRecords(file).stream()
                    .map(record -> ValueDescriptions.of(record, record.getSchema(), ""))
                    .toList();
        } else if (!file.toString().endsWith(".parquet")) {
            return Output.lines(file).stream()
                    .map(line -> Set.of(ESCAPE.matcher(line)
                            .replaceAll(code ->
                                    Matcher.quoteReplacement(Character.toString(Integer.parseInt(code.group(1), 16))))))
                    .toList();
        }
        // Only this reader tells a union's branches by name. Other tests hold it to DuckDB.
        List<Set<String>> rows = new ArrayList<>();
        try (ParquetInput in =
                new ParquetInput(new InputFile(new LocalStorage(), new org.apache.hadoop.fs.Path(file.toUri())))) {
            GenericDatumReader<Object> reader = new GenericDatumReader<>(in.schema());
            for (byte[] row = in.next(); row != null; row = in.next()) {
                rows.add(ValueDescriptions.of(
                        reader.read(null, DecoderFactory.get().binaryDecoder(row, null)), in.schema(), ""));
            }
        }
        return rows;
    }

    /** The periods that have a marker. */
    Set<Instant> markers(String layout) throws IOException {
        if (!Files.exists(topic.resolve(layout))) {
            return Set.of();
        }
        try (Stream<Path> files = Files.walk(topic.resolve(layout))) {
            return files.filter(file -> file.endsWith("_SUCCESS"))
                    .map(file -> periodOf(file, layout))
                    .collect(Collectors.toSet());
        }
    }

    /** The data files under {@code hourly} or {@code daily}, each with the time at which it was written. */
    SortedMap<Path, FileTime> files(String layout) throws IOException {
        return filesIn(topic.resolve(layout));
    }

    SortedMap<Path, FileTime> quarantineFiles() throws IOException {
        return filesIn(quarantine);
    }

    private static SortedMap<Path, FileTime> filesIn(Path directory) throws IOException {
        SortedMap<Path, FileTime> files = new TreeMap<>();
        for (org.apache.hadoop.fs.Path file : Output.files(directory)) {
            files.put(Path.of(file.toUri()), Files.getLastModifiedTime(Path.of(file.toUri())));
        }
        return files;
    }

    /** Of the files that one command wrote, one for a record's hour and range. A name tells the partition and the offset after its last record. */
    Optional<Path> fileFor(ExpectedPlaces.Sent sent, Collection<Path> written) {
        return written.stream()
                .filter(file -> periodOf(file, "hourly").equals(sent.event().hour())
                        && numberInName(file, 2) == sent.partition()
                        && numberInName(file, 4) > sent.offset())
                .min(Comparator.comparingInt(file -> numberInName(file, 4)));
    }

    private static int numberInName(Path file, int index) {
        return Integer.parseInt(file.getFileName().toString().split("\\.", -1)[index]);
    }

    List<ByteBuffer> quarantined() throws IOException {
        return Output.avroRecords(quarantine).stream()
                .map(record -> (ByteBuffer) record.get("value"))
                .toList();
    }

    Instant periodOf(Path file, String layout) {
        String[] names = (topic.resolve(layout).relativize(file.getParent()) + "/00").split("/");
        return Instant.parse("%s-%s-%sT%s:00:00Z".formatted(names[0], names[1], names[2], names[3]));
    }
}
