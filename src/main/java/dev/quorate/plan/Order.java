package dev.quorate.plan;

import java.time.Duration;
import java.time.Instant;

/**
 * An unfinished QuorumOperation.
 *
 * @param member empty if it names none
 */
public record Order(
        String uid, String name, Type type, String member, Instant created, Duration deadline, boolean cancelled) {
    public enum Type {
        RESTART,
        SWITCHOVER,
        REPLACE_MEMBER
    }

    /** How one ended, by its phase and reason. */
    public enum Ending {
        SUCCEEDED("Succeeded", "Done"),
        CANCELLED("Cancelled", "Cancelled"),
        UNSUPPORTED("Failed", "Unsupported"),
        DEADLINE_EXCEEDED("Failed", "DeadlineExceeded"),
        NO_SUCH_MEMBER("Failed", "NoSuchMember"),
        NO_SUCH_CLUSTER("Failed", "NoSuchCluster"),
        CLUSTER_STOPPED("Failed", "ClusterStopped"),
        INVALID("Failed", "Invalid");

        private final String phase;
        private final String reason;

        Ending(String phase, String reason) {
            this.phase = phase;
            this.reason = reason;
        }

        public String phase() {
            return phase;
        }

        public String reason() {
            return reason;
        }
    }
}
