package dev.quorate.cluster.state;

import dev.quorate.cluster.spec.BackupLocation;
import java.time.Instant;
import java.util.Optional;

/**
 * A QuorumBackup.
 *
 * @param automatic whether the operator made it
 * @param upgradeTo the release that it was taken ahead of; otherwise empty
 * @param kept whether retention must leave it alone
 */
public record BackupState(
        String uid, String name, Instant created, boolean automatic, String upgradeTo, boolean kept, Status status) {
    public enum Phase {
        PENDING,
        RUNNING,
        SUCCEEDED,
        FAILED
    }

    /** Where and when it was begun, and for which of the clusters that have had the name. */
    public record Start(Instant time, BackupLocation location, String clusterId) {}

    public record Contents(String engine, String engineVersion, String position, long bytes, String sha256) {}

    /**
     * How it stands.
     *
     * @param message what it waits for, or why it failed; once it has succeeded, how the deletion of its data stands
     */
    public record Status(
            Phase phase,
            String message,
            Optional<Start> start,
            Optional<Contents> contents,
            Optional<Instant> finished) {
        public static final Status NEW =
                new Status(Phase.PENDING, "", Optional.empty(), Optional.empty(), Optional.empty());

        public static Status running(Start start) {
            return new Status(Phase.RUNNING, "", Optional.of(start), Optional.empty(), Optional.empty());
        }

        public Status saying(String text) {
            return new Status(phase, text, start, contents, finished);
        }

        public Status succeeded(Contents stored, Instant now) {
            return new Status(Phase.SUCCEEDED, "", start, Optional.of(stored), Optional.of(now));
        }

        public Status failed(String cause, Instant now) {
            return new Status(Phase.FAILED, cause, start, Optional.empty(), Optional.of(now));
        }
    }

    public boolean is(Phase phase) {
        return status.phase() == phase;
    }

    public boolean isUnfinished() {
        return is(Phase.PENDING) || is(Phase.RUNNING);
    }

    /** Retention has begun on it, so its data may be gone, whatever has changed since. */
    public boolean isWithdrawn() {
        return is(Phase.SUCCEEDED) && !status.message().isEmpty();
    }

    public Instant started() {
        return status.start().map(Start::time).orElse(created);
    }

    public Instant finished() {
        return status.finished().orElse(created);
    }
}
