package io.camus.core.note;

import com.fasterxml.jackson.databind.node.ObjectNode;
import io.camus.core.json.StoredJson;
import io.camus.core.layout.TopicLayout;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;

/**
 * What one load job has put under one root. It follows the ledger, and may lag behind it.
 *
 * @param ledger the path of the job's ledger
 * @param camusExecution the newest execution of the original Camus that the ledger accounts for; empty if none
 * @param destination the job's, by which a copy of this note can be told from the original
 * @param roots those of the topics that have their own
 */
public record LoadNote(
        String ledger,
        String camusExecution,
        SortedMap<String, Topic> topics,
        String destination,
        Map<String, String> roots) {
    static final StoredJson<LoadNote> FORMAT = new StoredJson<>(LoadNote.class, LoadNote::upgradeFirstVersion);

    private static void upgradeFirstVersion(ObjectNode json) {
        json.put("destination", "").putObject("roots");
        StoredJson.objectsIn(json.path("topics"))
                .forEach(topic -> topic.put("logBegan", 0).set("directories", StoredJson.treeOf(TopicLayout.NONE)));
    }

    /**
     * One topic. Its directories are relative to the root.
     *
     * @param layout text that is equal for two jobs that would put its records in the same places
     * @param directory holds all its files; empty if a plugin chooses their paths
     * @param directories how they are named
     * @param logBegan when the topic was last found re-created or truncated, in epoch milliseconds; 0 if never
     * @param pluginText whether a plugin makes its records or files, so that a line of text need not be a record
     */
    public record Topic(
            String layout,
            String directory,
            TopicLayout directories,
            boolean pluginText,
            long logBegan,
            Markers markers) {}

    /**
     * Which of a topic's periods are complete. The times are on the clocks that name its directories, as in 2026-03-10T14:00.
     *
     * @param sample the directory of one period; empty if the topic gets no markers
     * @param from periods before this may lack records that expired before the first run
     * @param through the periods before this are complete, and their files are in place
     * @param except directories that are not complete, though their time has passed
     */
    public record Markers(String sample, String from, String through, List<String> except) {
        public static final String LONG_AGO = "0001-01-01T00:00";
    }
}
