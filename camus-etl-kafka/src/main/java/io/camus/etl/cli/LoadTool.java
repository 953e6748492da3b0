package io.camus.etl.cli;

import io.camus.core.CamusException;
import io.camus.core.Causes;
import io.camus.core.ExitCode;
import io.camus.core.cli.Arguments;
import io.camus.core.cli.Console;
import io.camus.core.cli.Logging;
import io.camus.core.mapreduce.JobRunner;
import io.camus.core.mapreduce.PluginJars;
import io.camus.core.mapreduce.Scratch;
import io.camus.core.settings.Problems;
import io.camus.etl.kafka.Brokers;
import io.camus.etl.settings.Layout;
import io.camus.etl.settings.LoadCatalog;
import io.camus.etl.settings.ReportSettings;
import java.io.Closeable;
import java.io.File;
import java.io.IOException;
import java.time.Clock;
import java.util.List;
import java.util.Optional;
import java.util.Properties;
import java.util.Set;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.conf.Configured;
import org.apache.hadoop.mapred.JobConf;
import org.apache.hadoop.mapreduce.MRJobConfig;
import org.apache.hadoop.util.ShutdownHookManager;
import org.apache.hadoop.util.Tool;

/** Runs one command of the load job, and turns whatever goes wrong into words and an exit code. */
public final class LoadTool extends Configured implements Tool, Closeable {
    private static final List<Command> COMMANDS = List.of(
            new RunCommand(), new PlanCommand(), new VerifyCommand(), new OffsetsCommand(), new ReplayCommand());
    /** Above that of the hook that closes Hadoop's file systems, so that this one runs first. */
    private static final int SHUTDOWN_PRIORITY = 50;

    private final Properties given;
    private final Console console;
    private final AtomicBoolean cancelled = new AtomicBoolean();

    public LoadTool() {
        this(new Properties());
    }

    public LoadTool(Properties given) {
        this(given, Console.system());
    }

    public LoadTool(Properties given, Console console) {
        this.given = given;
        this.console = console;
    }

    public static void configureLogging(String[] args) {
        Logging.configure(List.of(args));
    }

    /** The commands, a line each. */
    public static String commands() {
        return COMMANDS.stream()
                .map(command -> String.format("  %-9s %s\n", command.name(), command.summary()))
                .collect(Collectors.joining());
    }

    /** Takes an optional command name, then options. */
    @Override
    public int run(String[] args) {
        CountDownLatch ended = new CountDownLatch(1);
        Runnable onShutdown = () -> stopAndWait(ended);
        ShutdownHookManager hooks = ShutdownHookManager.get();
        hooks.addShutdownHook(onShutdown, SHUTDOWN_PRIORITY, 20, TimeUnit.SECONDS);
        try {
            return dispatch(List.of(args)).status();
        } catch (CamusException e) {
            console.note((e.code() == ExitCode.BUSY ? "" : "error: ") + e.getMessage());
            return e.code().status();
        } catch (IOException | RuntimeException | org.apache.hadoop.fs.FSError e) {
            org.slf4j.LoggerFactory.getLogger(LoadTool.class).info("The command failed", e);
            console.error(Causes.describe(e)
                    + "\nNothing is lost or repeated. Mend the cause and run again; --verbose shows more.");
            return ExitCode.FAILED.status();
        } finally {
            ended.countDown();
            if (!hooks.isShutdownInProgress()) {
                hooks.removeShutdownHook(onShutdown);
            }
        }
    }

    private ExitCode dispatch(List<String> args) throws IOException {
        boolean named = !args.isEmpty() && args.get(0).matches("\\w[\\w-]*");
        String name = named ? args.get(0) : "run";
        Command command = COMMANDS.stream()
                .filter(known -> known.name().equals(name))
                .findFirst()
                .orElseThrow(() -> CamusException.usage("There is no command '" + name + "'. The commands are:\n"
                        + commands().stripTrailing()));
        Arguments arguments = Arguments.parse(args.subList(named ? 1 : 0, args.size()), command.options());
        if (arguments.has("help")) {
            console.result(command.help()
                    + Arguments.COMMON_HELP.stripTrailing()
                    + (named
                            ? ""
                            : "\n\nCommands, named before the options:\n"
                                    + commands().stripTrailing()));
            return ExitCode.OK;
        }
        List<String> words = arguments.words();
        if (words.size() > 1 || !command.actions().containsAll(words)) {
            throw CamusException.usage("'" + String.join(" ", words).replaceFirst("=.*", "=...")
                    + "' means nothing to the " + name + " command. A setting needs -D before it. Try --help.");
        }
        String action = Stream.concat(words.stream(), command.actions().stream())
                .findFirst()
                .orElse("");

        // A JobConf, so that Hadoop's old and new names for a setting are one.
        Configuration conf = getConf() == null ? new JobConf() : new JobConf(getConf());
        conf.setClassLoader(LoadTool.class.getClassLoader());
        Set<String> keys = arguments.configure(conf, given);
        if (JobRunner.isAtHadoopDefault(conf, MRJobConfig.NUM_MAPS)) {
            conf.unset(MRJobConfig.NUM_MAPS);
        }
        LoadCatalog.CATALOG.warnings(keys).forEach(console::warning);
        Problems problems = new Problems();
        LoadCatalog.CATALOG.validate(conf, problems);
        Brokers.check(conf, problems, console::warning);
        Preflight.checkTopics(conf, problems);
        if (ReportSettings.LOG4J_FILE.from(conf) && !Logging.configureFrom(new File("log4j.xml"))) {
            console.warning("log4j.configuration is true, but the working directory has no log4j.xml.");
        }
        Optional<Layout> layout = problems.check(() -> Layout.of(conf));
        try (Scratch scratch = new Scratch();
                PluginJars jars = PluginJars.install(conf, scratch, problems, console::warning)) {
            Preflight.checkPlugins(conf, problems);
            problems.refuseIfAny();
            Clock clock = Clock.systemUTC();
            return command.run(new Invocation(
                    arguments,
                    action,
                    conf,
                    layout.orElseThrow(),
                    console,
                    scratch,
                    clock,
                    Invocation.newRunId(clock),
                    cancelled::get));
        }
    }

    private void stopAndWait(CountDownLatch ended) {
        close();
        try {
            ended.await();
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }

    /** Stops a run that is pulling, and kills its job. One that has begun to commit is left to finish. */
    @Override
    public void close() {
        cancelled.set(true);
    }
}
