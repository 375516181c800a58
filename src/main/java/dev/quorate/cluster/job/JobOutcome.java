package dev.quorate.cluster.job;

/** How a Job stands. Each cause is a clause. */
public sealed interface JobOutcome {
    /** Whether nothing more will come of it. */
    default boolean isFinal() {
        return !(this instanceof Starting || this instanceof Running || this instanceof Retrying);
    }

    /** Why it does not get on, or did not. */
    default String cause() {
        return "";
    }

    /**
     * Its pod does not run yet.
     *
     * @param cause empty if nothing is known to hold it up
     */
    record Starting(String cause, boolean unschedulable) implements JobOutcome {}

    record Running() implements JobOutcome {}

    /** It has failed, and tries again by itself. */
    record Retrying(String cause) implements JobOutcome {}

    record Done() implements JobOutcome {}

    /** A member's volume holds data. */
    record VolumeRead(Position position) implements JobOutcome {}

    /** A member's volume holds nothing. */
    record VolumeEmpty() implements JobOutcome {}

    /** A backup is stored, and whole. */
    record BackupRead(Position position, String engine, String engineVersion, long bytes, String sha256)
            implements JobOutcome {}

    /** The data is damaged, and another try would not help. */
    record Unusable(String cause) implements JobOutcome {}

    record Failed(String cause) implements JobOutcome {}
}
