package com.linkedin.camus.etl.kafka.common;

import org.apache.avro.generic.GenericRecord;
import org.apache.hadoop.conf.Configuration;

/** Turns an audit count into a record of the user's own schema. */
public abstract class AbstractMonitoringEvent {
    protected Configuration conf;

    public AbstractMonitoringEvent(Configuration conf) {
        this.conf = conf;
    }

    /**
     * The record for one count.
     *
     * @param granularity the width of the count's time bucket, in milliseconds
     * @param tier the name of the stage that counted
     */
    public abstract GenericRecord createMonitoringEventRecord(
            Source source, String topic, long granularity, String tier);
}
