package io.camus.etl.cli;

import io.camus.core.CamusException;
import io.camus.core.ExitCode;
import io.camus.core.cli.Command;
import io.camus.core.cli.Console;
import io.camus.core.cli.Table;
import io.camus.core.settings.Setting;
import io.camus.core.settings.SettingType;
import io.camus.core.store.Stores;
import io.camus.etl.admin.backfill.BackfillRun;
import io.camus.etl.model.TimeSpan;
import io.camus.etl.settings.BuiltInPlugins;
import io.camus.etl.settings.JobSettings;
import java.io.IOException;
import java.util.List;
import java.util.Locale;
import java.util.Properties;
import org.apache.commons.cli.Option;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;

/** Writes a period's records somewhere else. */
final class BackfillCommand implements Command<Invocation> {
    private static final Setting<Path> INTO = Setting.required("--into", SettingType.PATH, "");

    @Override
    public String name() {
        return "backfill";
    }

    @Override
    public String summary() {
        return "write the records of a period into another directory";
    }

    @Override
    public String help() {
        return """
                Usage: camus backfill -P FILE --topic NAME --from TIME --to TIME --into DIR [OPTIONS]

                Writes exactly the records whose event time lies in the period, through the job's decoder,
                converters and layout. Touches neither the ledger nor the destination.

                  --topic NAME    the topic
                  --from TIME     the first event time: 2026-03-10T14:00Z or 2026-03-10; with no zone, etl.default.timezone
                  --to TIME       the period ends just before this
                  --into DIR      a directory that holds no files of the topic yet
                  --format NAME   %s; by default, the job's writer
                  --slack LENGTH  search only the offsets whose Kafka timestamps lie this near the period, such as 2h;
                                  by default the whole log is searched, so that no late record is missed
                  --json          print the result as JSON
                """.formatted(String.join(", ", BuiltInPlugins.formats()));
    }

    @Override
    public List<Option> options() {
        return List.of(
                Command.valued("topic"),
                Command.valued("from"),
                Command.valued("to"),
                Command.valued("into"),
                Command.valued("format"),
                Command.valued("slack"),
                Command.flag("json"));
    }

    @Override
    public ExitCode run(Invocation invocation) throws IOException {
        PeriodOptions options = new PeriodOptions(invocation, name());
        Configuration conf = invocation.job().conf();
        TimeSpan period = options.period();
        Properties into = new Properties();
        into.setProperty(INTO.key(), options.required("into"));
        invocation
                .arguments()
                .value("format")
                .ifPresent(format -> conf.set(
                        JobSettings.WRITER.key() + "." + options.topic(),
                        BuiltInPlugins.writerOf(format.toLowerCase(Locale.ROOT))
                                .orElseThrow(() ->
                                        CamusException.usage("--format %s: expected one of %s. Nothing was written."
                                                .formatted(format, String.join(", ", BuiltInPlugins.formats()))))));
        BackfillRun.Report report = new BackfillRun(
                        invocation.request(),
                        invocation.job().directories(),
                        new BackfillRun.Request(
                                options.topic(),
                                period,
                                Stores.qualify(INTO, INTO.from(into), conf),
                                invocation.arguments().duration("slack")))
                .run();
        Console console = invocation.console();
        if (invocation.arguments().has("json")) {
            console.json(report);
        } else {
            Table table = new Table("topic", "partition", "searched from", "to", "written");
            report.searched()
                    .forEach(row -> table.add(report.topic(), row.partition(), row.from(), row.to(), row.written()));
            console.result(table.toString());
            console.result("Wrote %s %s in %s to %s."
                    .formatted(
                            Table.count(report.written(), "record"),
                            options.describe(period),
                            Table.count(report.files(), "file"),
                            report.into()));
        }
        report.warnings().forEach(console::warning);
        return report.warnings().isEmpty() ? ExitCode.OK : ExitCode.ATTENTION;
    }
}
