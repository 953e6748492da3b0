package io.camus.etl.model;

import java.util.List;

/**
 * What one commit did. It lies in a side file, which a run reads only to finish publishing.
 *
 * @param jumps moves of positions, made before {@code ranges} were read
 * @param files its own files, and those that the commit before it could not publish
 */
public record Details(List<Jump> jumps, List<Covered> ranges, List<StagedFile> files, List<AuditCount> audit) {}
