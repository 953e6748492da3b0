package io.camus.sweep.job;

import io.camus.core.mapreduce.TaskInputFormat;
import io.camus.sweep.dedup.Candidate;
import io.camus.sweep.dedup.Fingerprints;
import io.camus.sweep.dedup.Rule;
import java.io.IOException;
import org.apache.hadoop.io.BytesWritable;
import org.apache.hadoop.io.FloatWritable;
import org.apache.hadoop.io.NullWritable;
import org.apache.hadoop.mapreduce.Mapper;

/** Sends each record to the reducer of its key's fingerprint. */
public final class KeyMapper extends Mapper<NullWritable, FloatWritable, BytesWritable, Candidate> {
    private final BytesWritable key = new BytesWritable();
    private final Candidate candidate = new Candidate();
    private long keyless;

    @Override
    public void run(Context context) throws IOException, InterruptedException {
        int task = TaskInputFormat.task(context);
        TaskIo.attempt(Work.map(task), context, io -> {
            Rule rule = Rule.of(context.getConfiguration()).orElseThrow();
            Fingerprints fingerprints = new Fingerprints(rule);
            long read = 0;
            for (Work.Input input : io.inputs(task)) {
                read += io.read(input, item -> {
                    Object content = item.content();
                    byte[] fingerprint = fingerprints.of(item, content, input.group());
                    fingerprint = fingerprint == null ? fingerprints.unique(task, keyless++) : fingerprint;
                    key.set(fingerprint, 0, fingerprint.length);
                    candidate.set(input.group(), item.bytes(), content, rule);
                    context.write(key, candidate);
                });
            }
            io.finish(read, 0, keyless);
        });
    }
}
