package io.camus.example;

import io.camus.core.ExitCode;
import java.io.File;

/** The list of loaded classes that the JVM writes for the class-data cache of {@code bin/camus}. */
final class ClassList {
    private ClassList() {}

    /** Gives the list the name that the script looks for, if the run went all the way. A failure costs only the cache. */
    static void handOver(int status) {
        String listing = System.getProperty("camus.classes.listing");
        String list = System.getProperty("camus.classes.list");
        if (listing != null && list != null) {
            File file = new File(listing);
            boolean unused = (status == ExitCode.OK.status() && file.renameTo(new File(list))) || file.delete();
        }
    }
}
