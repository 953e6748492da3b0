package io.camus.etl.cli;

import io.camus.core.CamusException;
import io.camus.core.layout.LayoutSettings;
import io.camus.etl.model.TimeSpan;
import io.camus.etl.run.plan.TypedTime;
import io.camus.etl.settings.LoadCatalog;
import java.time.DateTimeException;
import java.time.Instant;
import java.time.ZoneId;

/** Reads the options that name a topic and its times. */
record PeriodOptions(Invocation invocation, String command) {
    String topic() {
        return required("topic");
    }

    String required(String option) {
        return invocation
                .arguments()
                .value(option)
                .filter(text -> !text.isBlank())
                .orElseThrow(() -> CamusException.usage("'%s' needs --%s. Try --help.".formatted(command, option)));
    }

    /** The zone of the times that name none. */
    ZoneId zone() {
        return LayoutSettings.TIME_ZONE
                .from(LoadCatalog.CATALOG.forTopic(invocation.job().conf(), topic()))
                .toTimeZone()
                .toZoneId();
    }

    Instant time(String option) {
        String text = required(option);
        try {
            return TypedTime.parse(text, zone());
        } catch (DateTimeException e) {
            throw CamusException.usage(
                    "--%s %s: expected a time such as 2026-03-10T14:00, 2026-03-10T14:00Z or 2026-03-10. Nothing was changed."
                            .formatted(option, text));
        }
    }

    /** From {@code --from} to just before {@code --to}. */
    TimeSpan period() {
        Instant from = time("from");
        Instant to = time("to");
        if (from.toEpochMilli() >= to.toEpochMilli()) {
            throw CamusException.usage(
                    "--to must lie after --from: the period ends just before it, so a whole day ends at the next day's date. Nothing was changed.");
        }
        return TimeSpan.between(from, to);
    }

    /** The period with its zone, so that a wrong one shows. */
    String describe(TimeSpan period) {
        return "from %s to %s"
                .formatted(
                        Instant.ofEpochMilli(period.first()).atZone(zone()).toOffsetDateTime(),
                        Instant.ofEpochMilli(period.last() + 1).atZone(zone()).toOffsetDateTime());
    }
}
