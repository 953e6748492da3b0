package io.camus.etl.run.schedule;

import io.camus.core.CamusException;
import io.camus.core.store.Stores;
import io.camus.etl.job.JobDirectories;
import io.camus.etl.settings.JobSettings;
import io.camus.etl.settings.MonitorSettings;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;

/** What the jobs of this process must not share, and which job has it. */
final class SharedResourceGuard {
    /**
     * A thing for one job alone.
     *
     * @param harm what sharing it would do
     * @param key the setting that names it
     */
    record Claim(String thing, String harm, String key) {}

    private final Map<Claim, String> owners = new HashMap<>();

    /** Gives a job these things in place of those it had, or refuses the job if another has one of them. */
    synchronized void take(String job, List<Claim> claims) {
        release(job);
        for (Claim claim : claims) {
            String other = owners.get(claim);
            if (other != null) {
                throw CamusException.usage(
                        "%s and %s would share %s, and %s. Nothing was touched. Give each its own %s."
                                .formatted(other, job, claim.thing(), claim.harm(), claim.key()));
            }
        }
        claims.forEach(claim -> owners.put(claim, job));
    }

    synchronized void release(String job) {
        owners.values().removeIf(job::equals);
    }

    static List<Claim> of(Configuration conf) throws IOException {
        List<Claim> claims = new ArrayList<>();
        claims.add(new Claim(
                "the ledger " + ledgerOf(conf), "each get only some of the records", JobSettings.HISTORY.key()));
        Optional<java.nio.file.Path> metrics = MonitorSettings.PROMETHEUS_FILE.from(conf);
        if (metrics.isPresent()) {
            claims.add(new Claim(
                    "the metrics file " + metrics.get().toFile().getCanonicalPath(),
                    "one's success would hide the other's failure",
                    MonitorSettings.PROMETHEUS_FILE.key()));
        }
        return claims;
    }

    /** The claim of a job whose metrics are served beside those of others. */
    static Claim nameOf(Configuration conf) {
        return new Claim(
                "the name " + JobSettings.NAME.from(conf),
                "/metrics could not tell them apart",
                JobSettings.NAME.key());
    }

    /** The name of a job's ledger, whichever way its settings spell the host or, on local disk, the path. */
    private static String ledgerOf(Configuration conf) throws IOException {
        Path ledger = JobDirectories.of(conf).ledger();
        return Stores.of(ledger).canonicalName(ledger, conf);
    }
}
