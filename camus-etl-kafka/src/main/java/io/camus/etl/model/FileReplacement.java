package io.camus.etl.model;

import io.camus.core.destination.StagedFile;
import java.util.List;

/**
 * What a reload does to the files of the ranges that it has read again.
 *
 * @param replaced those that no longer count, also if they were cleaned or missing by then
 * @param kept those that stay, in place of new files with the same records
 */
public record FileReplacement(List<StagedFile> replaced, List<StagedFile> kept) {
    public static final FileReplacement NONE = new FileReplacement(List.of(), List.of());

    /** Whether a gap stands for one of the replaced files. */
    public boolean mends(PositionJump gap) {
        return gap.reason() == PositionJump.Reason.UNACCOUNTED
                && replaced.stream().anyMatch(gap::standsFor);
    }
}
