package com.linkedin.camus.workallocater;

import io.camus.etl.settings.BuiltInSettings;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.hadoop.mapreduce.InputSplit;
import org.apache.hadoop.mapreduce.JobContext;

/** Keeps a topic's small ranges together, in groups of up to the mean size, so that fewer tasks set that topic up. */
public class TopicGroupingAllocator extends BaseAllocator {
    @Override
    public List<InputSplit> allocateWork(List<CamusRequest> requests, JobContext context) throws IOException {
        double mean = requests.stream()
                .mapToLong(CamusRequest::estimateDataSize)
                .average()
                .orElse(0);
        double small = mean / BuiltInSettings.GROUP_FACTOR.from(context.getConfiguration());
        List<List<CamusRequest>> groups = new ArrayList<>();
        Map<String, List<CamusRequest>> filling = new HashMap<>();
        for (CamusRequest request : requests) {
            if (request.estimateDataSize() >= small) {
                groups.add(List.of(request));
                continue;
            }
            List<CamusRequest> group = filling.get(request.getTopic());
            if (group == null
                    || group.stream().mapToLong(CamusRequest::estimateDataSize).sum() + request.estimateDataSize()
                            > mean) {
                group = new ArrayList<>();
                filling.put(request.getTopic(), group);
                groups.add(group);
            }
            group.add(request);
        }
        return pack(groups, context);
    }
}
