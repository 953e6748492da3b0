package io.camus.sweep.clean;

import io.camus.core.storage.PathTree;
import io.camus.core.storage.Storage;
import io.camus.core.swept.AbsorbedList;
import io.camus.core.swept.ExpiredPeriods;
import io.camus.sweep.plan.FolderFinder;
import io.camus.sweep.plan.ReloadGuard;
import io.camus.sweep.plan.SweepFolder;
import io.camus.sweep.plan.TopicDirectories;
import io.camus.sweep.swap.SwapCommit;
import io.camus.sweep.swap.SwapLedger;
import java.io.IOException;
import java.time.Clock;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import org.apache.hadoop.fs.Path;
import org.joda.time.LocalDateTime;

/** Finds and removes one topic's swept directories that have passed their retention. Each goes whole, with its marker. */
public record SweptExpiry(Storage storage, TopicDirectories topic, Path swept) {
    /** A swept day, and its data files. It is {@code foreign} if no sweep of ours has made them. */
    public record Day(SweepFolder folder, List<Storage.Entry> files, boolean foreign) {}

    /** The days that began before a local time. */
    public List<Day> expired(LocalDateTime before) throws IOException {
        List<Day> days = new ArrayList<>();
        Set<Path> found = new HashSet<>();
        for (SweepFolder folder : new FolderFinder(storage, topic, SweepFolder.DAYS).namedIn(swept)) {
            Path directory = folder.in(swept);
            if (folder.date().isBefore(before) && found.add(directory) && !found.contains(directory.getParent())) {
                List<Storage.Entry> all = PathTree.files(storage, directory);
                Set<Path> listed = all.stream()
                        .filter(file -> file.name().equals(AbsorbedList.NAME))
                        .map(file -> file.path().getParent())
                        .collect(Collectors.toSet());
                List<Storage.Entry> data =
                        all.stream().filter(file -> !file.isHidden()).toList();
                days.add(new Day(
                        folder,
                        data,
                        data.stream()
                                .anyMatch(file -> !listed.contains(file.path().getParent()))));
            }
        }
        days.sort(Comparator.comparing(day -> day.folder().start()));
        return days;
    }

    /** A period is noted first, so that no sweep makes its day again from the sources that remain, or from a late record alone. */
    public void remove(List<Day> days, String run, Clock clock) throws IOException {
        if (days.isEmpty()) {
            return;
        }
        SwapLedger swaps = new SwapLedger(storage, swept);
        Optional<SwapCommit> base = swaps.recover();
        new ReloadGuard(storage, topic).requireNoReload();
        Map<List<LocalDateTime>, List<String>> byPeriod = days.stream()
                .map(Day::folder)
                .collect(Collectors.groupingBy(
                        folder -> List.of(folder.start(), folder.end()),
                        LinkedHashMap::new,
                        Collectors.mapping(SweepFolder::name, Collectors.toList())));
        int count = 0;
        for (Map.Entry<List<LocalDateTime>, List<String>> period : byPeriod.entrySet()) {
            new ExpiredPeriods(storage, swept)
                    .add(period.getKey().get(0), period.getKey().get(1), period.getValue(), run);
            for (String folder : period.getValue()) {
                base = Optional.of(
                        swaps.remove(base, run + "-" + count++, folder, SwapCommit.Previous.TRASH, clock.millis()));
                PathTree.prune(storage, PathTree.below(swept, folder).getParent(), swept.depth());
            }
        }
    }
}
