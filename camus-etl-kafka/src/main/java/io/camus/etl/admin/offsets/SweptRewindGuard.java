package io.camus.etl.admin.offsets;

import io.camus.core.CamusException;
import io.camus.core.layout.DataFileName;
import io.camus.core.settings.TopicSpelling;
import io.camus.core.storage.Storage;
import io.camus.core.swept.AbsorbedList;
import io.camus.etl.admin.verify.SweptDirectoryFinder;
import io.camus.etl.model.Commit;
import io.camus.etl.model.PositionJump;
import io.camus.etl.run.plan.PositionChange;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Collectors;
import org.apache.hadoop.fs.Path;

/** Refuses to move a position back over records that are swept. No file could be deleted to keep them from being there twice. */
final class SweptRewindGuard {
    private SweptRewindGuard() {}

    static void refuse(Storage storage, SweptDirectoryFinder places, Commit last, List<PositionChange.Move> moves)
            throws IOException {
        // A topic that the ledger knows, but not in this log, has only new records.
        Map<String, Map<Integer, Long>> rewound = moves.stream()
                .filter(move -> move.repeated() > 0 || !last.topics().containsKey(move.topic()))
                .collect(Collectors.groupingBy(
                        PositionChange.Move::topic,
                        TreeMap::new,
                        Collectors.toMap(PositionChange.Move::partition, PositionChange.Move::to)));
        for (Map.Entry<String, Map<Integer, Long>> topic : rewound.entrySet()) {
            long logBegan = last.gaps().stream()
                    .filter(gap -> gap.reason() == PositionJump.Reason.RECREATED
                            && gap.partition().topic().equals(topic.getKey()))
                    .mapToLong(PositionJump::time)
                    .max()
                    .orElse(Long.MIN_VALUE);
            List<Path> holding = new ArrayList<>();
            for (Path directory : places.of(topic.getKey())) {
                if (AbsorbedList.read(storage, directory).stream()
                        .flatMap(list -> list.sources().stream())
                        .anyMatch(source ->
                                source.modified() >= logBegan && mayReach(source, topic.getKey(), topic.getValue()))) {
                    holding.add(directory);
                }
            }
            if (!holding.isEmpty()) {
                throw CamusException.failed(
                        "Topic %s: records from those offsets on are already swept into %s%s, and loading them again would put them there twice. Nothing was changed. To replace them, use the reload command. If the sweep drops duplicates by a key, add --allow-repeats."
                                .formatted(
                                        topic.getKey(),
                                        holding.get(0),
                                        holding.size() == 1
                                                ? ""
                                                : " and " + (holding.size() - 1) + " more, up to "
                                                        + holding.get(holding.size() - 1)));
            }
        }
    }

    /** Whether a file may hold a record at or after one of some offsets. */
    private static boolean mayReach(AbsorbedList.Source source, String topic, Map<Integer, Long> offsets) {
        return DataFileName.parse(source.fileName())
                .map(name -> name.topic().equals(TopicSpelling.cleaned(topic))
                        && (name.endOffset() == 0
                                || name.endOffset() > offsets.getOrDefault(name.partition(), Long.MAX_VALUE)))
                .orElse(true);
    }
}
