package io.camus.sweep.job;

import io.camus.sweep.dedup.Candidate;
import java.io.IOException;
import java.util.Iterator;
import org.apache.hadoop.io.BytesWritable;
import org.apache.hadoop.io.NullWritable;
import org.apache.hadoop.mapreduce.Reducer;

/** Writes one record for each fingerprint. It holds two at a time, however many share one. */
public final class SurvivorReducer extends Reducer<BytesWritable, Candidate, NullWritable, NullWritable> {
    @Override
    public void run(Context context) throws IOException, InterruptedException {
        TaskIo.attempt(Work.reduce(context.getTaskAttemptID().getTaskID().getId()), context, io -> {
            Candidate survivor = new Candidate();
            long duplicates = 0;
            while (context.nextKey()) {
                Iterator<Candidate> candidates = context.getValues().iterator();
                survivor.copyFrom(candidates.next());
                for (; candidates.hasNext(); duplicates++) {
                    Candidate rival = candidates.next();
                    if (rival.outranks(survivor)) {
                        survivor.copyFrom(rival);
                    }
                }
                io.sink(survivor.group()).write(survivor.bytes());
            }
            io.finish(0, duplicates, 0);
        });
    }
}
