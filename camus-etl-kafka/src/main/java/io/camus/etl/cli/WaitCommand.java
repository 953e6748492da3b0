package io.camus.etl.cli;

import io.camus.core.ExitCode;
import io.camus.core.cli.Arguments;
import io.camus.core.cli.Command;
import io.camus.etl.observe.completion.CompletionWait;
import io.camus.etl.run.plan.TypedTime;
import java.io.IOException;
import java.time.Duration;
import java.time.ZonedDateTime;
import java.util.List;
import org.apache.commons.cli.Option;

/** Waits until a period is complete. */
final class WaitCommand implements Command<Invocation> {
    @Override
    public String name() {
        return "wait";
    }

    @Override
    public String summary() {
        return "wait until a topic is complete through a time";
    }

    @Override
    public String help() {
        return """
                Usage: camus wait -P FILE --topic NAME --through TIME [--timeout LENGTH] [OPTIONS]

                Exits 0 once all the topic's records before the time are published, and 1 if the timeout
                passes first. It loads nothing itself, and does not ask Kafka.

                  --topic NAME      the topic
                  --through TIME    the end of the period, such as 2026-03-10T15:00Z; with no zone,
                                    etl.default.timezone. A date alone means the end of that day.
                  --timeout LENGTH  give up after this long, such as 30s or 2h; 0 looks once. By default, never.
                """;
    }

    @Override
    public List<Option> options() {
        return List.of(Command.valued("topic"), Command.valued("through"), Command.valued("timeout"));
    }

    @Override
    public ExitCode run(Invocation invocation) throws IOException {
        PeriodOptions options = new PeriodOptions(invocation, name());
        Arguments arguments = invocation.arguments();
        ZonedDateTime time = options.time("through").atZone(options.zone());
        ZonedDateTime through = TypedTime.isDate(options.required("through"))
                ? time.toLocalDate().plusDays(1).atStartOfDay(options.zone())
                : time;
        new CompletionWait(invocation.job(), options.topic(), through.toInstant())
                .await(arguments
                        .value("timeout")
                        .filter(text -> text.matches("0(ms|s|m|h)?"))
                        .map(zero -> Duration.ZERO)
                        .or(() -> arguments.duration("timeout")));
        invocation
                .console()
                .result("Topic %s is complete through %s.".formatted(options.topic(), through.toOffsetDateTime()));
        return ExitCode.OK;
    }
}
