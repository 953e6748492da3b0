package io.camus.etl.cli;

import io.camus.core.ExitCode;
import io.camus.core.cli.Console;
import io.camus.core.cli.Table;
import io.camus.etl.admin.offsets.LedgerRebuild;
import java.io.IOException;

/** Previews the rebuild of a ledger and, with {@code --yes}, commits it. */
record OffsetsRebuildAction(Invocation invocation) {
    ExitCode run() throws IOException {
        LedgerRebuild rebuild = new LedgerRebuild(invocation.job());
        LedgerRebuild.Result result = invocation.arguments().has("yes") ? rebuild.commit() : rebuild.preview();
        Console console = invocation.console();
        console.note(
                result.fault().isEmpty()
                        ? "The ledger is sound, so there is nothing to rebuild. To move a position, use 'offsets set'."
                        : result.fault());
        if (invocation.arguments().has("json")) {
            console.json(result);
        } else if (!result.positions().isEmpty()) {
            Table table = new Table("topic", "partition", "next");
            result.positions().forEach(row -> table.add(row.topic(), row.partition(), row.next()));
            console.result(table.toString());
            result.unpublished()
                    .forEach(file -> console.result((result.changed() ? "Published: " : "Would publish: ") + file));
        }
        result.leftOut().forEach(console::warning);
        if (!result.fault().isEmpty()) {
            console.note(
                    result.changed()
                            ? "Done. The next run starts from these offsets."
                            : result.positions().isEmpty()
                                    ? "No topic's positions could be found, so nothing was changed."
                                    : "Nothing was changed. Add --yes to go on from these offsets.");
        }
        return result.leftOut().isEmpty() ? ExitCode.OK : ExitCode.ATTENTION;
    }
}
