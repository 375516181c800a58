package dev.quorate.cluster.job;

import java.time.Duration;
import java.time.Instant;

/**
 * One of a cluster's Jobs.
 *
 * @param since when it ended or, until then, when it was made
 */
public record JobState(JobOutcome outcome, Instant since) {
    public boolean hasStoodFor(Duration time, Instant now) {
        return !now.isBefore(since.plus(time));
    }

    /** What holds it up, to follow the name of the work; empty if nothing does. */
    public String obstacle() {
        return outcome.cause().isEmpty() ? "" : ": " + outcome.cause();
    }
}
