package com.linkedin.camus.etl.kafka.coders;

/** The default partitioner, under the name that older properties files give it. */
@SuppressWarnings("SameNameButDifferent")
public class DefaultPartitioner extends com.linkedin.camus.etl.kafka.partitioner.DefaultPartitioner {}
