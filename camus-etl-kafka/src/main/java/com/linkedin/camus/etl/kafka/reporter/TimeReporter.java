package com.linkedin.camus.etl.kafka.reporter;

import java.io.IOException;
import java.util.Map;
import java.util.stream.Collectors;
import org.apache.hadoop.mapreduce.Job;

/** Logs how long each stage took, at the level that {@code --verbose} shows. */
public class TimeReporter extends BaseReporter {
    @Override
    public void report(Job job, Map<String, Long> timingMap) throws IOException {
        log.info(timingMap.entrySet().stream()
                .map(stage -> stage.getKey() + " " + stage.getValue() + " ms")
                .collect(Collectors.joining(", ", "Timings: ", "")));
    }
}
