package com.linkedin.camus.etl.kafka.reporter;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import io.camus.etl.settings.BuiltInSettings;
import java.io.IOException;
import java.net.DatagramPacket;
import java.net.DatagramSocket;
import java.net.InetAddress;
import java.util.Map;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.mapreduce.Counter;
import org.apache.hadoop.mapreduce.CounterGroup;
import org.apache.hadoop.mapreduce.Job;

/** Also sends each counter to StatsD as the gauge {@code Camus.<group>.<counter>}, if {@code statsd.enabled} is true. */
public class StatsdReporter extends TimeReporter {
    @Override
    public void report(Job job, Map<String, Long> timingMap) throws IOException {
        super.report(job, timingMap);
        Configuration conf = job.getConfiguration();
        if (!BuiltInSettings.STATSD.from(conf)) {
            return;
        }
        InetAddress host = InetAddress.getByName(BuiltInSettings.STATSD_HOST.from(conf));
        int port = BuiltInSettings.STATSD_PORT.from(conf);
        try (DatagramSocket socket = new DatagramSocket()) {
            for (CounterGroup group : requireNonNull(job.getCounters(), "Hadoop no longer has the job's counters")) {
                for (Counter counter : group) {
                    String name = ("Camus." + group.getDisplayName() + "." + counter.getDisplayName())
                            .replaceAll("[:|@\\s]", "_");
                    byte[] gauge = (name + ":" + counter.getValue() + "|g").getBytes(UTF_8);
                    socket.send(new DatagramPacket(gauge, gauge.length, host, port));
                }
            }
        }
    }
}
