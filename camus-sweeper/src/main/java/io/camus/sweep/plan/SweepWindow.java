package io.camus.sweep.plan;

import io.camus.core.layout.LayoutSettings;
import io.camus.sweep.settings.SweepSettings;
import java.time.Instant;
import org.apache.hadoop.conf.Configuration;
import org.joda.time.DateTimeZone;
import org.joda.time.LocalDateTime;

/**
 * The folders that a sweep is meant for.
 *
 * @param pattern the Joda pattern of their paths; empty if each topic is one folder
 * @param newest the start of the newest that is ripe
 * @param oldest the start of the oldest that is swept without having late files
 */
public record SweepWindow(String pattern, LocalDateTime newest, LocalDateTime oldest) {
    /** The window at a moment, for a topic's configuration. */
    public static SweepWindow at(Instant now, Configuration conf) {
        org.joda.time.DateTime time = new org.joda.time.DateTime(now.toEpochMilli(), zone(conf));
        LocalDateTime ancient = SweepFolder.NO_TIME;
        if (SweepSettings.PLANNER.from(conf).equals(SweepSettings.DAILY_PLANNER)) {
            LocalDateTime today = time.toLocalDateTime().withMillisOfDay(0);
            return SweepSettings.DAYS
                    .from(conf)
                    .map(days -> new SweepWindow(SweepFolder.DAYS, today.minusDays(days), ancient))
                    .orElseGet(() -> new SweepWindow(
                            SweepFolder.DAYS,
                            today.minusDays(SweepSettings.MIN_DAYS.from(conf)),
                            today.minusDays(
                                    Math.max(SweepSettings.MIN_DAYS.from(conf), SweepSettings.MAX_DAYS.from(conf)))));
        } else if (!SweepSettings.TIME_BASED.from(conf)) {
            return new SweepWindow("", ancient, ancient);
        }
        int least = SweepSettings.MIN_HOURS.from(conf);
        LocalDateTime hour = time.toLocalDateTime().hourOfDay().roundFloorCopy();
        return new SweepWindow(
                SweepSettings.TIME_FORMAT.from(conf),
                hour.minusHours(least),
                hour.minusHours(Math.max(least, SweepSettings.MAX_HOURS.from(conf))));
    }

    public static DateTimeZone zone(Configuration conf) {
        return SweepSettings.TIME_ZONE.from(conf).orElse(LayoutSettings.TIME_ZONE.from(conf));
    }

    /** Whether a folder is old enough to be swept. */
    public boolean isRipe(SweepFolder folder) {
        return !folder.date().isAfter(newest);
    }

    public boolean covers(SweepFolder folder) {
        return !folder.date().isBefore(oldest);
    }
}
