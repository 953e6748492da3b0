package io.camus.etl.model;

import java.util.SortedMap;

/** What a command wants to commit: the state afterwards, and how it came about. */
public record Change(Commit.Kind kind, String clusterId, SortedMap<String, TopicState> topics, Details details) {}
