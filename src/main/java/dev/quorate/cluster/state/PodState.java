package dev.quorate.cluster.state;

import java.time.Instant;

/**
 * A member's pod.
 *
 * @param hasCurrentCredentials whether it runs with the certificates that it should have
 * @param labelledVoter whether clients are sent to it
 * @param owned whether the resource that exists now owns it, and it has the labels that go with that
 *
 * @param trouble why it is not running, as a clause; may be empty
 */
public record PodState(
        String uid,
        String revision,
        Phase phase,
        boolean hasCurrentCredentials,
        boolean labelledVoter,
        boolean owned,
        ExitCause exitCause,
        String trouble,
        Instant created,
        Instant readinessChanged) {
    public static final String BEING_DELETED = "its pod is being deleted";

    public enum Phase {
        UNSCHEDULABLE,
        STARTING,
        /** Its container crashes again and again, or cannot be made. */
        FAILING,
        RUNNING,
        READY,
        /** The kubelet has ended it, and will not start it again. */
        FINISHED,
        TERMINATING
    }

    /** What its container said as it ended, if it has not started again. */
    public enum ExitCause {
        OTHER,
        EMPTY_STORE,
        DISK_FULL,
        /** Its data is damaged, or unlike the other members'. */
        DAMAGED
    }

    public boolean runs() {
        return phase == Phase.RUNNING || phase == Phase.READY;
    }

    public boolean isTerminating() {
        return phase == Phase.TERMINATING;
    }

    public PodState asStray() {
        return new PodState(
                uid,
                revision,
                phase,
                hasCurrentCredentials,
                labelledVoter,
                false,
                exitCause,
                trouble,
                created,
                readinessChanged);
    }

    PodState deleted() {
        return terminating(BEING_DELETED);
    }

    public PodState terminating(String cause) {
        return new PodState(
                uid,
                revision,
                Phase.TERMINATING,
                hasCurrentCredentials,
                labelledVoter,
                owned,
                exitCause,
                cause,
                created,
                readinessChanged);
    }
}
