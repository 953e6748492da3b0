package io.camus.etl.load;

import io.camus.etl.quarantine.Rejection;

/** A record is bad, and goes to the quarantine. */
final class Refusal extends Exception {
    private static final long serialVersionUID = 1L;

    private final transient Rejection rejection;

    Refusal(Rejection.Reason reason, String detail) {
        super(detail, null, false, false);
        this.rejection = new Rejection(reason, detail);
    }

    Rejection rejection() {
        return rejection;
    }
}
