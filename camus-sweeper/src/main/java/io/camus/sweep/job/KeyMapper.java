package io.camus.sweep.job;

import io.camus.core.mapreduce.TaskInputFormat;
import io.camus.formats.field.FieldValue;
import io.camus.sweep.dedup.Candidate;
import io.camus.sweep.dedup.Fingerprints;
import io.camus.sweep.dedup.Ranker;
import io.camus.sweep.dedup.Rule;
import io.camus.sweep.swap.Merger;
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
            Ranker ranker = new Ranker(rule, context.getConfiguration());
            for (Work.Input input : io.inputs(task)) {
                if (io.splitsRecords(input)) {
                    io.copy(input, true);
                    continue;
                }
                io.take(input, item -> {
                    FieldValue content = FieldValue.of(item.content());
                    byte[] fingerprint = fingerprints.of(item, content, input.group());
                    fingerprint = fingerprint == null ? fingerprints.unique(task, keyless++) : fingerprint;
                    key.set(fingerprint, 0, fingerprint.length);
                    candidate.set(input.group(), item.bytes(), item.digest(), ranker.of(content));
                    context.write(key, candidate);
                });
            }
            io.finish(new Merger.Dedup(Merger.Tally.NONE, keyless, 0, ranker.sawField()));
        });
    }
}
