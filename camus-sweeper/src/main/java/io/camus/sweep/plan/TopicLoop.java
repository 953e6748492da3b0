package io.camus.sweep.plan;

import io.camus.core.CamusException;
import io.camus.core.Causes;
import io.camus.core.ExitCode;
import io.camus.core.cli.CommandRequest;
import io.camus.core.layout.LayoutSettings;
import io.camus.core.settings.TopicSpelling;
import io.camus.core.storage.ParallelIo;
import io.camus.core.store.SchemeStorage;
import io.camus.sweep.settings.PerTopicKeys;
import io.camus.sweep.settings.SweepSettings;
import java.io.IOException;
import java.util.List;
import java.util.Optional;
import org.apache.hadoop.conf.Configuration;

/** Works through the selected topics. One that fails does not stop the others, and the exit code says so. */
public final class TopicLoop {
    /** A command's work on one topic, with the configuration as that topic sees it. */
    public interface Step {
        void run(TopicDirectories topic, Configuration conf) throws IOException;
    }

    private final CommandRequest request;
    private final Optional<String> only;
    private ExitCode code = ExitCode.OK;

    /** A loop over all selected topics, or {@code only} one. */
    public TopicLoop(CommandRequest request, Optional<String> only) {
        this.request = request;
        this.only = only.map(TopicSpelling::cleaned);
    }

    public void forEach(int atOnce, Step step) throws IOException {

        List<TopicDirectories> topics = new TopicFinder(new SchemeStorage(request.conf()), request.conf(), this::note)
                .find(name -> only.map(TopicSpelling.cleaned(name)::equals).orElse(true));
        if (topics.isEmpty() && code() == ExitCode.OK) {
            String none = "No selected topic in %s has a directory named %s."
                    .formatted(
                            TopicDirectories.sourceRoot(request.conf()),
                            SweepSettings.SOURCE_SUBDIR.from(request.conf()));
            note(only.isPresent() ? ExitCode.USAGE : ExitCode.OK, none);
        }
        new ParallelIo(atOnce).map(topics, topic -> {
            try {
                if (request.cancelled().getAsBoolean()) {
                    throw CamusException.stopped();
                }
                step.run(topic, settingsOf(topic));
            } catch (CamusException e) {
                note(e.code(), "Topic " + topic.name() + ": " + e.getMessage());
            } catch (IOException | RuntimeException | org.apache.hadoop.fs.FSError e) {
                note(
                        ExitCode.FAILED,
                        "Topic " + topic.name() + ": " + Causes.describe(e)
                                + ". No record is lost. Mend the cause, and run again.");
            }
            return topic;
        });
    }

    /** The zone in which the load has named a topic's directories takes the place of the one that the settings give the load. */
    private Configuration settingsOf(TopicDirectories topic) {
        Configuration conf = PerTopicKeys.forTopic(request.conf(), topic.name());
        if (!topic.layout().zone().isEmpty()) {
            conf.set(LayoutSettings.TIME_ZONE.key(), topic.layout().zone());
        }
        return conf;
    }

    public synchronized void note(ExitCode noted, String text) {
        code = code.and(noted);
        request.console().note(noted, text);
    }

    public synchronized ExitCode code() {
        return code;
    }
}
