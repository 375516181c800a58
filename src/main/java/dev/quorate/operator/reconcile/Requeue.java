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

    private static final long BETWEEN_BATCHES = 1_000;

    private final long milliseconds;

    Requeue(long milliseconds) {
        this.milliseconds = milliseconds;
    }

    Duration delay() {
        return Duration.ofMillis(milliseconds);
    }

    /**
     * Settled clusters are looked at in batches. A pass that finds the processor's caches warm costs a fraction of one that wakes it.
     *
     * @param now in milliseconds, on any scale
     */
    Duration delayFrom(long now) {
        return delay().minusMillis(this == AT_REST ? Math.floorMod(now, BETWEEN_BATCHES) : 0);
    }

    Requeue orSooner(Requeue other) {
        return milliseconds <= other.milliseconds ? this : other;
    }
}
