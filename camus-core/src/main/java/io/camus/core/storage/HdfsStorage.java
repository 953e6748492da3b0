package io.camus.core.storage;

import java.io.FileNotFoundException;
import java.io.IOException;
import java.io.InputStream;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FSDataOutputStream;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;

/** HDFS, where a rename is atomic and never replaces a file. */
final class HdfsStorage implements Storage {
    private final Configuration conf;

    HdfsStorage(Configuration conf) {
        this.conf = conf;
    }

    @Override
    public List<Entry> list(Path directory) throws IOException {
        try {
            return Arrays.stream(system(directory).listStatus(directory))
                    .map(HdfsStorage::entry)
                    .filter(entry -> !entry.path().equals(directory))
                    .toList();
        } catch (FileNotFoundException e) {
            return List.of();
        }
    }

    @Override
    public Optional<Entry> find(Path path) throws IOException {
        try {
            return Optional.of(entry(system(path).getFileStatus(path)));
        } catch (FileNotFoundException e) {
            return Optional.empty();
        }
    }

    @Override
    public InputStream open(Path file) throws IOException {
        return system(file).open(file);
    }

    @Override
    public boolean createIfAbsent(Path file, byte[] content) throws IOException {
        FileSystem system = system(file);
        Path temporary = Temporary.beside(file);
        try (FSDataOutputStream out = system.create(temporary, false)) {
            out.write(content);
            out.hsync();
        }
        if (system.rename(temporary, file)) {
            return true;
        }
        system.delete(temporary, false);
        if (!system.exists(file)) {
            throw new IOException("HDFS refused to rename " + temporary + " to " + file);
        }
        return false;
    }

    @Override
    public void move(Path source, Path target) throws IOException {
        if (!system(source).rename(source, target)) {
            throw new IOException("HDFS refused to rename " + source + " to " + target);
        }
    }

    @Override
    public void createDirectories(Path directory) throws IOException {
        if (!system(directory).mkdirs(directory)) {
            throw new IOException("HDFS refused to create " + directory);
        }
    }

    @Override
    public void delete(Path path) throws IOException {
        if (!system(path).delete(path, true) && exists(path)) {
            throw new IOException("HDFS refused to delete " + path);
        }
    }

    /** Does nothing: a closed file is on all its replicas, and the NameNode syncs each change to a directory. */
    @Override
    public void sync(Path path) {}

    private FileSystem system(Path path) throws IOException {
        return path.getFileSystem(conf);
    }

    private static Entry entry(FileStatus status) {
        return new Entry(status.getPath(), status.getLen(), status.isDirectory());
    }
}
