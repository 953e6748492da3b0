package io.camus.testkit;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.github.luben.zstd.ZstdInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.zip.GZIPInputStream;
import java.util.zip.InflaterInputStream;
import org.apache.avro.file.DataFileStream;
import org.apache.avro.generic.GenericDatumReader;
import org.apache.avro.generic.GenericRecord;
import org.apache.commons.io.FilenameUtils;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.io.compress.SnappyCodec;

/**
 * Reads what a job wrote, as its consumers would. Each method takes a directory, which it searches at every depth, or
 * one file. A path that does not exist holds nothing.
 */
public final class Output {
    /** Shared, since each new one parses Hadoop's defaults again, which takes longer than reading a small file. */
    private static final Configuration DEFAULTS = new Configuration();

    private Output() {}

    /** The data files in path order, leaving out files and directories whose names start with {@code _} or a dot. */
    public static List<Path> files(FileSystem fs, Path path) throws IOException {
        List<Path> files = new ArrayList<>();
        if (fs.exists(path)) {
            collect(fs, fs.getFileStatus(path), files);
        }
        Collections.sort(files);
        return files;
    }

    public static List<Path> files(java.nio.file.Path path) throws IOException {
        return files(local(), new Path(path.toUri()));
    }

    /** The records of the Avro files, each with the schema of its file. */
    public static List<GenericRecord> avroRecords(FileSystem fs, Path path) throws IOException {
        List<GenericRecord> records = new ArrayList<>();
        for (Path file : files(fs, path)) {
            try (InputStream in = fs.open(file);
                    DataFileStream<GenericRecord> stream = new DataFileStream<>(in, new GenericDatumReader<>())) {
                stream.forEach(records::add);
            }
        }
        return records;
    }

    public static List<GenericRecord> avroRecords(java.nio.file.Path path) throws IOException {
        return avroRecords(local(), new Path(path.toUri()));
    }

    /** The lines of the text files. */
    public static List<String> lines(FileSystem fs, Path path) throws IOException {
        List<String> lines = new ArrayList<>();
        for (Path file : files(fs, path)) {
            text(fs, file).lines().forEach(lines::add);
        }
        return lines;
    }

    public static List<String> lines(java.nio.file.Path path) throws IOException {
        return lines(local(), new Path(path.toUri()));
    }

    /** One file's text, decompressed as its extension says. Bytes that are not UTF-8 are an error. */
    public static String text(FileSystem fs, Path file) throws IOException {
        try (InputStream stored = fs.open(file);
                InputStream in = decompress(stored, file.getName())) {
            return UTF_8.newDecoder().decode(ByteBuffer.wrap(in.readAllBytes())).toString();
        }
    }

    private static InputStream decompress(InputStream in, String name) throws IOException {
        return switch (FilenameUtils.getExtension(name)) {
            case "gz" -> new GZIPInputStream(in);
            case "deflate" -> new InflaterInputStream(in);
            case "zst" -> new ZstdInputStream(in);
            case "snappy" -> {
                SnappyCodec codec = new SnappyCodec();
                codec.setConf(new Configuration(false));
                yield codec.createInputStream(in);
            }
            default -> in;
        };
    }

    private static void collect(FileSystem fs, FileStatus status, List<Path> files) throws IOException {
        if (status.isFile()) {
            files.add(status.getPath());
            return;
        }
        for (FileStatus child : fs.listStatus(status.getPath())) {
            String name = child.getPath().getName();
            if (!name.startsWith("_") && !name.startsWith(".")) {
                collect(fs, child, files);
            }
        }
    }

    private static FileSystem local() throws IOException {
        return FileSystem.getLocal(DEFAULTS);
    }
}
