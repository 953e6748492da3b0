package io.camus.core.cli;

import io.camus.core.ExitCode;
import java.io.IOException;
import java.util.List;
import org.apache.commons.cli.Option;

/**
 * One thing that a user can ask for.
 *
 * @param <I> what its tool gives it to work with
 */
public interface Command<I> {
    String name();

    /** One line, for the list of commands. */
    String summary();

    /** Its usage and own options, for {@code --help}. */
    String help();

    List<Option> options();

    /** The words that may follow its name; the first is the default. Empty if it takes none. */
    default List<String> actions() {
        return List.of();
    }

    ExitCode run(I invocation) throws IOException;

    static Option flag(String name) {
        return Option.builder().longOpt(name).get();
    }

    static Option valued(String name) {
        return Option.builder().longOpt(name).hasArg().get();
    }
}
