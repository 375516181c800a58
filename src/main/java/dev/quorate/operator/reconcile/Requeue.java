package dev.quorate.operator.reconcile;

import java.time.Duration;

/** When a cluster's next pass is due, unless an event comes first. */
enum Requeue {
    AT_ONCE(1),
    SOON(200),
    /** A Job's pod ends with no event of its own. */
    AFTER_JOB(500),
    LATER(2_000),
    AT_REST(10_000);

    private final long milliseconds;

    Requeue(long milliseconds) {
        this.milliseconds = milliseconds;
    }

    Duration delay() {
        return Duration.ofMillis(milliseconds);
    }

    Requeue orSooner(Requeue other) {
        return milliseconds <= other.milliseconds ? this : other;
    }
}
