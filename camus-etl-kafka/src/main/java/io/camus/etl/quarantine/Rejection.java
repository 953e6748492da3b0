package io.camus.etl.quarantine;

import java.util.Locale;

/** Why a record could not be loaded. */
public record Rejection(Reason reason, String detail) {
    /** The step that refused the record. */
    public enum Reason {
        UNDECODABLE,
        UNKNOWN_SCHEMA,
        BAD_TIME,
        UNCONVERTIBLE,
        FAILED_CHECK,
        UNPLACEABLE,
        UNWRITABLE;

        /** As it is stored, shown and typed. */
        public String label() {
            return name().toLowerCase(Locale.ROOT).replace('_', '-');
        }

        public static Reason ofLabel(String label) {
            return valueOf(label.toUpperCase(Locale.ROOT).replace('-', '_'));
        }
    }
}
