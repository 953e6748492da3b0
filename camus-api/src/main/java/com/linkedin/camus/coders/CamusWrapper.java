package com.linkedin.camus.coders;

import org.apache.hadoop.io.MapWritable;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.io.Writable;
import org.jspecify.annotations.Nullable;

/** A decoded record, with its event time and the origin that the audit counts it under. */
public class CamusWrapper<R> {
    /** The time of a record that has none of its own. The job replaces it with the Kafka timestamp. */
    public static final long NO_TIMESTAMP = Long.MIN_VALUE;

    public static final String UNKNOWN_SERVER = "unknown_server";
    public static final String UNKNOWN_SERVICE = "unknown_service";

    private static final Text SERVER = new Text("server");
    private static final Text SERVICE = new Text("service");

    private final R record;
    private final String server;
    private final String service;
    private long timestamp;
    // Made on first use: a MapWritable costs more to build than most records cost to load.
    private @Nullable MapWritable partitionMap;

    /** A record with no time of its own. It is placed by its Kafka timestamp. */
    public CamusWrapper(R record) {
        this(record, NO_TIMESTAMP);
    }

    public CamusWrapper(R record, long timestamp) {
        this(record, timestamp, UNKNOWN_SERVER, UNKNOWN_SERVICE);
    }

    public CamusWrapper(R record, long timestamp, @Nullable String server, @Nullable String service) {
        this.record = record;
        this.timestamp = timestamp;
        this.server = server == null ? UNKNOWN_SERVER : server;
        this.service = service == null ? UNKNOWN_SERVICE : service;
    }

    public R getRecord() {
        return record;
    }

    /** The event time, in epoch milliseconds. */
    public long getTimestamp() {
        return timestamp;
    }

    /** Adds a value for the partitioner, which finds it in the key's partition map. */
    public void put(Writable key, Writable value) {
        getPartitionMap().put(key, value);
    }

    public @Nullable Writable get(Writable key) {
        return getPartitionMap().get(key);
    }

    /** The values that were put, and {@code server} and {@code service}. */
    public MapWritable getPartitionMap() {
        if (partitionMap == null) {
            partitionMap = new MapWritable();
            partitionMap.put(new Text(SERVER), new Text(server));
            partitionMap.put(new Text(SERVICE), new Text(service));
        }
        return partitionMap;
    }

    // The job's own access is static, so that it can't clash with a method of an existing subclass.

    /** The server that a record is counted under. */
    public static String serverOf(CamusWrapper<?> wrapper) {
        return wrapper.origin(SERVER, wrapper.server);
    }

    /** The service that a record is counted under. */
    public static String serviceOf(CamusWrapper<?> wrapper) {
        return wrapper.origin(SERVICE, wrapper.service);
    }

    /** Another record with the time, the origin and the partition map of {@code source}. */
    public static <T> CamusWrapper<T> derive(CamusWrapper<?> source, T record) {
        CamusWrapper<T> derived = new CamusWrapper<>(record, source.getTimestamp(), source.server, source.service);
        if (source.partitionMap != null) {
            derived.getPartitionMap().putAll(source.partitionMap);
        }
        return derived;
    }

    /** Gives a time to a record that came without one. */
    public static void stamp(CamusWrapper<?> wrapper, long timestamp) {
        wrapper.timestamp = timestamp;
    }

    private String origin(Text key, String constructed) {
        Writable put = partitionMap == null ? null : partitionMap.get(key);
        return put == null ? constructed : put.toString();
    }
}
