package org.example.old;

import com.linkedin.camus.etl.kafka.mapred.EtlSplit;
import com.linkedin.camus.workallocater.CamusRequest;
import com.linkedin.camus.workallocater.WorkAllocator;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Paths;
import java.util.Collections;
import java.util.List;
import org.apache.hadoop.mapreduce.InputSplit;
import org.apache.hadoop.mapreduce.JobContext;

/** Gives all work to one task. It runs in the driver, and notes which libraries it finds there. */
public class SingleTaskAllocator extends WorkAllocator {
    @Override
    public List<InputSplit> allocateWork(List<CamusRequest> requests, JobContext context) throws IOException {
        Files.write(
                Paths.get(props.getProperty("origins.file")), Origins.describe().getBytes("UTF-8"));
        EtlSplit split = new EtlSplit();
        for (CamusRequest request : requests) {
            split.addRequest(request);
        }
        return Collections.<InputSplit>singletonList(split);
    }
}
