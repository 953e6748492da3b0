package io.camus.etl.run;

import com.linkedin.camus.etl.RecordWriterProvider;
import io.camus.core.cli.Console;
import io.camus.core.cli.Table;
import io.camus.core.layout.LayoutSettings;
import io.camus.core.mapreduce.Plugins;
import io.camus.etl.job.FormatWithCodec;
import io.camus.etl.job.FormatWriterProvider;
import io.camus.etl.job.JobEnvironment;
import io.camus.etl.observe.report.TroubleMessages;
import io.camus.etl.run.plan.PlannedRun;
import io.camus.etl.run.plan.PluginPreflight;
import io.camus.etl.run.plan.UnmatchedNames;
import io.camus.etl.settings.BuiltInPlugins;
import io.camus.etl.settings.JobSettings;
import io.camus.etl.settings.KafkaSettings;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.apache.hadoop.conf.Configuration;

/** Says what a run is about to load, where to and in which format. */
final class RunAnnouncement {
    private RunAnnouncement() {}

    static void print(JobEnvironment job, PlannedRun setup, int tasks) {
        Configuration conf = job.conf();
        Console console = job.console();
        Set<String> topics = setup.snapshot().topics().keySet();
        UnmatchedNames.warnings(job, setup.snapshot()).forEach(console::warning);
        TroubleMessages.waits(setup.waits()).forEach(console::note);
        if (topics.isEmpty() && setup.plan().holds().isEmpty()) {
            console.warning("No topic matches %s and %s, so there is nothing to load."
                    .formatted(KafkaSettings.WHITELIST.key(), KafkaSettings.BLACKLIST.key()));
            return;
        }
        UnmatchedNames.inWhitelist(conf, setup.plan()).forEach(console::warning);
        long offsets = setup.plan().ranges().stream()
                .mapToLong(range -> range.end() - range.start())
                .sum();
        console.note(
                tasks == 0
                        ? "Nothing to read."
                        : "Loading %s of %s into %s, in %s."
                                .formatted(
                                        Table.count(offsets, "offset"),
                                        Table.count(setup.plan().ranges().size(), "partition"),
                                        job.directories()
                                                .forData(conf)
                                                .describeRoots(setup.plan().movedTopics()),
                                        Table.count(tasks, "task")));
        Map<String, List<String>> byOutput = new LinkedHashMap<>();
        PluginPreflight.configurations(conf, topics)
                .forEach((own, sharing) -> byOutput.computeIfAbsent(output(own), key -> new ArrayList<>())
                        .addAll(sharing));
        byOutput.forEach((output, sharing) -> console.note(
                "  " + (sharing.size() > 4 ? Table.count(sharing.size(), "topic") : String.join(", ", sharing)) + ": "
                        + output));
    }

    private static String output(Configuration conf) {
        Class<? extends RecordWriterProvider> writer =
                Plugins.load(JobSettings.WRITER.key(), JobSettings.WRITER.from(conf), RecordWriterProvider.class, conf);
        // A plugin's own code runs only in tasks.
        Optional<FormatWithCodec> output =
                BuiltInPlugins.formatOf(writer.getName()).isPresent()
                        ? FormatWriterProvider.outputOf(Plugins.create(writer), conf)
                        : Optional.empty();
        String files = output.map(known -> known.format().describe(known.codec()))
                .orElse("written by " + writer.getSimpleName());
        return files + "; time zone " + LayoutSettings.TIME_ZONE.from(conf);
    }
}
