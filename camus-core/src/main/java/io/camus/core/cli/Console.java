package io.camus.core.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.io.PrintStream;

/** Results go to standard output; notes, progress and errors to standard error. */
public final class Console {
    private static final int BAR_WIDTH = 30;

    private final PrintStream out;
    private final PrintStream err;
    private final Style style;
    private int shownPercent = -1;

    /** A terminal gets a progress bar, anything else plain lines. */
    public enum Style {
        TERMINAL,
        PLAIN,
        /** No progress is shown. */
        QUIET
    }

    public Console(PrintStream out, PrintStream err, Style style) {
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
        return new Console(out, err, Style.QUIET);
    }

    public void result(String text) {
        clearBar();
        out.println(text);
    }

    public void json(Object value) throws IOException {
        result(new ObjectMapper().writerWithDefaultPrettyPrinter().writeValueAsString(value));
    }

    public void note(String text) {
        clearBar();
        // Reasons can quote records, whose control characters must not reach a terminal.
        err.println(text.replaceAll("[\\p{Cc}&&[^\\n\\t]]", "?"));
    }

    public void warning(String text) {
        note("warning: " + text);
    }

    public void error(String text) {
        note("error: " + text);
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
}
