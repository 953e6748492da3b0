package com.linkedin.camus.coders;

/** The name that {@link com.linkedin.camus.etl.Partitioner} had until October 2014, for the plugins that extend it. */
@SuppressWarnings("SameNameButDifferent")
public abstract class Partitioner extends com.linkedin.camus.etl.Partitioner {}
