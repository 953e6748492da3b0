package io.camus.example;

import io.camus.core.ExitCode;
import io.camus.core.cli.CommandTool;
import io.camus.core.mapreduce.PluginJars;
import io.camus.etl.cli.LoadTool;
import io.camus.example.demo.Demo;
import io.camus.sweep.cli.SweepTool;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Properties;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.mapred.JobConf;
import org.apache.hadoop.mapreduce.MRConfig;

/** Runs Camus's commands in this process, on Hadoop's local runner. */
public final class Standalone {
    private static final List<String> VERSION = List.of("--version");
    private static final String HELP = """

            On this machine only:
              camus demo    load sample topics from an embedded Kafka into target/demo

            Environment: JAVA_HOME, HADOOP_CONF_DIR (to reach HDFS), CAMUS_OPTS (JVM options),
              CAMUS_PLUGINS (a directory of plugin jars)
            """;

    private Standalone() {}

    public static void main(String[] args) {
        LoadTool.configureLogging(args);
        int status = run(List.of(args));
        ClassList.handOver(status);
        System.exit(status);
    }

    private static int run(List<String> args) {
        return switch (args.isEmpty() ? "" : args.get(0)) {
            case "" -> help(ExitCode.USAGE);
            case "help", "--help", "-h" -> help(ExitCode.OK);
            case "version" -> load(VERSION);
            case "demo" -> demo(args.subList(1, args.size()));
            default -> load(args);
        };
    }

    private static int help(ExitCode code) {
        load(List.of("--help"));
        System.out.println(new SweepTool(new Properties()).commands());
        System.out.print(HELP);
        return code.status();
    }

    private static int demo(List<String> options) {
        return options.contains("--version") ? load(VERSION) : Demo.run(options).status();
    }

    private static int load(List<String> args) {
        List<String> local = new ArrayList<>(args);
        // The last -D wins over a cluster's files. With no option at all, the tool is left to say that it needs some.
        if (args.stream().anyMatch(arg -> arg.startsWith("-"))) {
            local.add("-D" + MRConfig.FRAMEWORK_NAME + "=" + MRConfig.LOCAL_FRAMEWORK_NAME);
        }
        SweepTool sweeper = new SweepTool(new Properties());
        CommandTool<?> tool = sweeper.hasCommand(args.get(0)) ? sweeper : new LoadTool();
        tool.setConf(defaults());
        return tool.run(local.toArray(String[]::new));
    }

    /** Hadoop's site files, and the plugin directory that the script found. The user's settings go over them. */
    private static Configuration defaults() {
        Configuration conf = new JobConf();
        String key = PluginJars.LOCAL_DIRECTORY.key();
        Optional.ofNullable(System.getProperty(key)).ifPresent(directory -> conf.set(key, directory));
        return conf;
    }
}
