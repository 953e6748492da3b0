package io.camus.api;

/** Marks a decoder of {@link com.linkedin.camus.coders.Message} that is given tombstones too. Others never see one. */
public interface ReadsTombstones {}
