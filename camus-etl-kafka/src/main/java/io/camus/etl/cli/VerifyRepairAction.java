package io.camus.etl.cli;

import io.camus.core.ExitCode;
import io.camus.core.cli.Arguments;
import io.camus.core.cli.Console;
import io.camus.etl.admin.repair.RepairRun;
import io.camus.etl.admin.verify.Verifier;
import java.io.IOException;
import java.util.List;
import java.util.stream.Stream;

/** Previews the reloads that mend what is missing or damaged and, with {@code --yes}, makes them. */
record VerifyRepairAction(Invocation invocation) {
    ExitCode run() throws IOException {
        Arguments arguments = invocation.arguments();
        Console console = invocation.console();
        RepairRun repair = new RepairRun(
                invocation.request(),
                invocation.job(),
                arguments.has("deep") ? RepairRun.Depth.ALL : RepairRun.Depth.RECENT);
        RepairRun.Report report = arguments.has("yes") ? repair.commit() : repair.preview();
        // A reload mends only files, and the exit code answers for all that verify looks at.
        List<String> others = Verifier.quick(invocation.job()).problems().stream()
                .filter(problem -> !report.found().contains(problem))
                .toList();
        List<String> unrepaired =
                Stream.concat(report.unrepaired().stream(), others.stream()).toList();
        if (arguments.has("json")) {
            console.json(new RepairRun.Report(report.found(), report.reloads(), unrepaired));
        } else {
            report.found().forEach(problem -> console.result("WRONG: " + problem));
            report.reloads().forEach(reload -> ReloadView.print(reload, console));
            unrepaired.forEach(problem -> console.result("CAN'T BE REPAIRED: " + problem));
        }
        boolean isPending = !arguments.has("yes") && !report.reloads().isEmpty();
        if (isPending) {
            console.note("Nothing was changed. Add --yes to make these repairs.");
        } else if (report.found().isEmpty() && unrepaired.isEmpty()) {
            console.note("Nothing to repair: no file is missing or damaged.");
        }
        return repair.code().and(isPending || !unrepaired.isEmpty() ? ExitCode.FAILED : ExitCode.OK);
    }
}
