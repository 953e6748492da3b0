package io.camus.etl.cli;

import io.camus.core.CamusException;
import io.camus.core.ExitCode;
import io.camus.core.cli.Command;
import io.camus.core.cli.Console;
import io.camus.core.cli.Table;
import io.camus.etl.admin.verify.Verifier;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import org.apache.commons.cli.Option;

/** Checks the promise for the retained commits. */
final class VerifyCommand implements Command<Invocation> {

    @Override
    public String name() {
        return "verify";
    }

    @Override
    public String summary() {
        return "check that nothing is missing or covered twice";
    }

    @Override
    public String help() {
        return """
                Usage: camus verify -P FILE [OPTIONS]

                Checks that the retained commits cover each partition with no hole or overlap, that their files
                account for every record read, and that each file is there with its size. Changes nothing, and
                exits 1 if anything is wrong.

                  --deep          also read the files, published and swept, and recount the records in Kafka
                  --swept-days N  with --deep: read only what was swept in the last N days
                  --repair        show the reloads that would mend missing and damaged files; --deep reads the older files too
                  --yes           with --repair: make them
                  --json          print the result as JSON
                """;
    }

    @Override
    public List<Option> options() {
        return List.of(
                Command.flag("deep"),
                Command.valued("swept-days"),
                Command.flag("repair"),
                Command.flag("yes"),
                Command.flag("json"));
    }

    @Override
    public ExitCode run(Invocation invocation) throws IOException {

        boolean deep = invocation.arguments().has("deep");
        if (invocation.arguments().has("repair") && !invocation.arguments().has("swept-days")) {
            return new VerifyRepairAction(invocation).run();
        } else if (invocation.arguments().has("repair")) {
            throw CamusException.usage("--swept-days means nothing to 'verify --repair'. Nothing was changed.");
        } else if (invocation.arguments().has("yes")) {
            throw CamusException.usage("--yes belongs to 'verify --repair'.");
        } else if (!deep && invocation.arguments().has("swept-days")) {
            throw CamusException.usage("--swept-days belongs to 'verify --deep', which reads the swept files.");
        }
        Verifier.Report report = deep
                ? Verifier.deep(
                        invocation.job(),
                        invocation.arguments().number("swept-days").map(Duration::ofDays))
                : Verifier.quick(invocation.job());
        print(invocation, report);
        return report.problems().isEmpty() ? ExitCode.OK : ExitCode.FAILED;
    }

    private static void print(Invocation invocation, Verifier.Report shown) throws IOException {
        Console console = invocation.console();
        if (invocation.arguments().has("json")) {
            console.json(shown);
            return;
        }
        shown.notes().forEach(console::result);
        shown.problems().forEach(problem -> console.result("WRONG: " + problem));
        console.result(
                "Checked %s and %s with %s: %s"
                        .formatted(
                                Table.count(shown.commits(), "commit"),
                                Table.count(shown.files(), "file"),
                                Table.count(shown.records(), "record"),
                                shown.problems().isEmpty()
                                        ? "all is well."
                                        : Table.count(shown.problems().size(), "problem")
                                                + ". 'verify --repair' reloads files that are missing or damaged. For the rest, see \"What verify finds\" in docs/operate/verify.md."));
    }
}
