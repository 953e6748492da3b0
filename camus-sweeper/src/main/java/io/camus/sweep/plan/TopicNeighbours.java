package io.camus.sweep.plan;

import io.camus.core.ExitCode;
import io.camus.core.layout.DataFileName;
import io.camus.core.layout.PathLevel;
import io.camus.core.storage.PathTree;
import io.camus.core.storage.Storage;
import io.camus.core.swept.SweptDirectories;
import io.camus.sweep.settings.SweepSettings;
import java.io.IOException;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.hadoop.fs.Path;

/** How the source and swept directories under one root lie to each other, as they can in any way once layouts have changed. */
record TopicNeighbours(Storage storage, List<TopicDirectories> all) {
    /** Why a topic is left alone. */
    record Obstacle(ExitCode code, String text) {}

    Optional<Obstacle> obstacleTo(TopicDirectories topic) {
        if (topic.swept().equals(Optional.of(topic.source()))) {
            return Optional.of(new Obstacle(
                    ExitCode.OK,
                    "Topic %s is loaded straight into %s, so it is left alone."
                            .formatted(topic.name(), topic.source())));
        } else if (topic.layout().isKnown() && topic.layout().levels().stream().noneMatch(PathLevel::hasYear)) {
            return Optional.of(leftAlone(topic.name(), "its directories do not name a date"));
        }
        // A source that holds a topic's own swept directory, as it does after a change of layout, passes over it.
        return topic.swept()
                .filter(swept -> all.stream()
                        .anyMatch(other -> swept.equals(other.source())
                                || (!other.isSourceShared()
                                        && PathTree.isWithin(swept, other.source())
                                        && !swept.getParent().equals(topic.directory()))))
                .map(swept -> new Obstacle(
                        ExitCode.FAILED,
                        "%s would be swept into %s, among the files of a load, so it is left alone. Choose another %s."
                                .formatted(topic.source(), swept, SweepSettings.DEST_SUBDIR.key())));
    }

    static Obstacle leftAlone(String topic, String reason) {
        return new Obstacle(
                ExitCode.ATTENTION,
                "Topic %s can't be swept or cleaned, since %s. If that is meant, name it in %s."
                        .formatted(topic, reason, SweepSettings.BLACKLIST.key()));
    }

    /** The directories in a topic's own that are swept, under whatever settings, or are another source. */
    Set<Path> othersIn(TopicDirectories topic) throws IOException {
        return Stream.concat(
                        SweptDirectories.rootsOf(storage, topic.directory()).stream(),
                        all.stream().flatMap(other -> Stream.concat(Stream.of(other.source()), other.swept().stream())))
                .filter(path -> !path.equals(topic.source()) && PathTree.isWithin(path, topic.directory()))
                .collect(Collectors.toSet());
    }

    /** A file of the topic that lies beside its source directory, as those of an earlier layout do. */
    Optional<Path> strayBeside(TopicDirectories topic) throws IOException {
        boolean isSourceItself = all.stream().anyMatch(other -> other.source().equals(topic.directory()));
        for (Storage.Entry entry : isSourceItself ? List.<Storage.Entry>of() : storage.list(topic.directory())) {
            if (entry.isDirectory()
                    && !entry.isHidden()
                    && !entry.path().equals(topic.source())
                    && !topic.others().contains(entry.path())) {
                Optional<Storage.Entry> file = SourceFile.findAny(storage, entry.path())
                        .filter(found -> DataFileName.resembles(found.name(), topic.name()));
                if (file.isPresent()) {
                    return file.map(Storage.Entry::path);
                }
            }
        }
        return Optional.empty();
    }
}
