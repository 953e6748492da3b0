package com.linkedin.camus.workallocater;

import java.io.IOException;
import java.util.List;
import java.util.Properties;
import org.apache.hadoop.mapreduce.InputSplit;
import org.apache.hadoop.mapreduce.JobContext;

/** Packs the offset ranges of a run into splits, one for each map task. */
@SuppressWarnings("NullAway.Init") // init sets the field.
public abstract class WorkAllocator {
    protected Properties props;

    public void init(Properties props) {
        this.props = props;
    }

    /** Returns {@code EtlSplit}s that hold each request once. {@code mapred.map.tasks} is the number to aim for. */
    public abstract List<InputSplit> allocateWork(List<CamusRequest> requests, JobContext context) throws IOException;
}
