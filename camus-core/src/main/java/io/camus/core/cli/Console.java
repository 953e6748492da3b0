package io.camus.core.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.camus.core.CamusException;
import io.camus.core.Causes;
import io.camus.core.ExitCode;
import io.camus.core.json.Json;
import java.io.IOException;
import java.io.PrintStream;
import java.util.Map;
import java.util.TreeMap;

/** Results go to standard output; notes, progress and errors to standard error. */
public final class Console {
    private static final int BAR_WIDTH = 30;

    private final PrintStream out;
    private final PrintStream err;
    private final Style style;
    private final String job;
    private int shownPercent = -1;

    /** A terminal gets a progress bar, anything else plain lines. */
    public enum Style {
        TERMINAL,
        PLAIN,
        /** No progress is shown. */
        QUIET
    }

    public Console(PrintStream out, PrintStream err, Style style) {
        this(out, err, style, "");
    }

    private Console(PrintStream out, PrintStream err, Style style, String job) {
        this.job = job;
        this.out = out;
        this.err = err;
        this.style = style;
    }

    public static Console system() {
        return new Console(
                new PrintStream(System.out, true, UTF_8),
                new PrintStream(System.err, true, UTF_8),
                isTerminal() ? Style.TERMINAL : Style.PLAIN);
    }

    /** From Java 22 on there can be a console with no terminal, and a method that tells. */
    @SuppressWarnings("SystemConsoleNull")
    private static boolean isTerminal() {
        java.io.Console console = System.console();
        try {
            return console != null
                    && (boolean) java.io.Console.class.getMethod("isTerminal").invoke(console);
        } catch (ReflectiveOperationException e) {
            return true;
        }
    }

    public Console withoutProgress() {
        return new Console(out, err, Style.QUIET, job);
    }

    /** A console for one of several jobs that print at once: each line and each JSON object names the job. */
    public Console forJob(String name) {
        return new Console(out, err, Style.QUIET, name.replaceAll("\\p{Cc}", "?"));
    }

    private String labelled(String text) {
        return job.isEmpty() ? text : "[" + job + "] " + text.replace("\n", "\n[" + job + "] ");
    }

    public void result(String text) {
        clearBar();
        out.println(labelled(text));
    }

    public void json(Object value) throws IOException {
        Object named = job.isEmpty() ? value : new TreeMap<>(Map.of("job", job, "result", value));
        clearBar();
        out.println(Json.PLAIN.writerWithDefaultPrettyPrinter().writeValueAsString(named));
    }

    public void note(String text) {
        clearBar();
        // Reasons can quote records, whose control characters must not reach a terminal.
        err.println(labelled(text).replaceAll("[\\p{Cc}&&[^\\n\\t]]", "?"));
    }

    public void warning(String text) {
        note("warning: " + text);
    }

    public void error(String text) {
        note("error: " + text);
    }

    /** Puts what ended a command into words, and gives its exit code. */
    public ExitCode failure(Throwable failure) {
        if (failure instanceof CamusException known) {
            note((known.code() == ExitCode.BUSY ? "" : "error: ") + known.getMessage());
            return known.code();
        }
        org.slf4j.LoggerFactory.getLogger(Console.class).info("The command failed", failure);
        error(Causes.describe(failure)
                + "\nNothing is lost or repeated. Mend the cause and run again; --verbose shows more.");
        return ExitCode.FAILED;
    }

    /** Redraws the bar; without a terminal, prints a line for each further quarter short of the end. */
    public void progress(double fraction) {
        int percent = (int) (100 * Math.min(1, fraction));
        if (style == Style.TERMINAL && percent != shownPercent) {
            int filled = percent * BAR_WIDTH / 100;
            err.print("\r[" + "#".repeat(filled) + ".".repeat(BAR_WIDTH - filled) + "] " + percent + "%");
            err.flush();
        } else if (style == Style.PLAIN && percent < 100 && percent / 25 > Math.max(0, shownPercent) / 25) {
            err.println(percent + "% done");
        }
        shownPercent = percent;
    }

    private void clearBar() {
        if (style == Style.TERMINAL && shownPercent >= 0) {
            err.print("\r" + " ".repeat(BAR_WIDTH + 7) + "\r");
            err.flush();
            shownPercent = -1;
        }
    }

    /** A note, a warning or an error, as fits the exit code that it leads to. */
    public void note(ExitCode code, String text) {
        switch (code) {
            case OK, BUSY -> note(text);
            case ATTENTION -> warning(text);
            case FAILED, USAGE -> error(text);
        }
    }
}
