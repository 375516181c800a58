package dev.quorate.cluster.state;

import dev.quorate.model.change.OperationType;
import java.time.Duration;
import java.time.Instant;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * An unfinished QuorumOperation.
 *
 * @param member empty if it names none
 */
public record OperationRequest(
        String uid,
        String name,
        OperationType type,
        String member,
        Instant created,
        Duration deadline,
        boolean acceptsDataLoss,
        boolean cancelled) {
    private static final Duration DEFAULT_DEADLINE = Duration.ofMinutes(30);

    /** From the fields of a QuorumOperation, with the CRD's defaults. Nothing if this release does not know the type. */
    public static Optional<OperationRequest> parse(
            String uid,
            String name,
            Instant created,
            @Nullable String type,
            @Nullable String member,
            @Nullable Long deadlineSeconds,
            boolean acceptsDataLoss,
            boolean cancelled) {
        Duration deadline = deadlineSeconds == null
                ? DEFAULT_DEADLINE
                : Duration.ofSeconds(Math.min(deadlineSeconds, Integer.MAX_VALUE));
        return OperationType.named(type)
                .map(known -> new OperationRequest(
                        uid,
                        name,
                        known,
                        Objects.requireNonNullElse(member, ""),
                        created,
                        deadline,
                        acceptsDataLoss,
                        cancelled));
    }

    /** How one ended, by its phase and reason. */
    public enum Outcome {
        SUCCEEDED("Succeeded", "Done"),
        CANCELLED("Cancelled", "Cancelled"),
        UNSUPPORTED("Failed", "Unsupported"),
        DEADLINE_EXCEEDED("Failed", "DeadlineExceeded"),
        NO_SUCH_MEMBER("Failed", "NoSuchMember"),
        NO_SUCH_CLUSTER("Failed", "NoSuchCluster"),
        CLUSTER_STOPPED("Failed", "ClusterStopped"),
        MEMBER_DIVERGED("Failed", "MemberDiverged"),
        SUPERSEDED("Failed", "Superseded"),
        NO_CONSENT("Failed", "NoConsent"),
        QUORUM_ANSWERS("Failed", "QuorumAnswers"),
        NO_SURVIVOR("Failed", "NoSurvivor"),
        RECOVERY_FAILED("Failed", "RecoveryFailed"),
        QUOTA_EXCEEDED("Failed", "QuotaExceeded"),
        INVALID("Failed", "Invalid");

        private final String phase;
        private final String reason;

        Outcome(String phase, String reason) {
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
