package io.camus.etl.cli;

import io.camus.core.cli.Console;
import io.camus.core.cli.Table;
import io.camus.etl.admin.reload.ReloadReport;

/** Prints what a reload would do, or did. */
final class ReloadView {
    private ReloadView() {}

    static void print(ReloadReport report, Console console) {
        if (!report.ranges().isEmpty()) {
            Table table = new Table("topic", "partition", "from", "to", "records");
            report.ranges()
                    .forEach(range ->
                            table.add(report.topic(), range.partition(), range.from(), range.to(), range.records()));
            console.result(table.toString());
            String replaced = Table.count(report.replaced().size(), "file");
            console.result(
                    report.changed()
                            ? "Replaced %s by %s, with %s%s."
                                    .formatted(
                                            replaced,
                                            Table.count(report.files(), "file"),
                                            Table.count(report.written(), "record"),
                                            report.quarantined() == 0
                                                    ? ""
                                                    : " and " + report.quarantined() + " in the quarantine")
                            : "Would read these offsets again, and replace their " + replaced + ".");
        }
        report.swept()
                .forEach(directory -> console.result(
                        (report.changed() ? "Brought up to date: " : "Would sweep again: ") + directory));
    }
}
