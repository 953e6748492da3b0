package io.camus.core.storage;

import org.apache.hadoop.fs.Path;

/** How qualified paths lie to each other. */
public final class PathTree {
    private PathTree() {}

    /** Whether a path is a directory itself, or lies below it. */
    public static boolean isWithin(Path path, Path directory) {
        return (path + "/").startsWith(directory + "/");
    }
}
