package dev.quorate.cluster.status;

/** Why a cluster needs a person. The reason is the Degraded condition's. */
public record DegradedReason(String reason, String message, Clients clients) {
    public static final String QUORUM_LOST = "QuorumLost";
    static final String QUOTA_EXCEEDED = "QuotaExceeded";
    static final String DISK_FULL = "DiskFull";
    /** What it leaves of the Ready condition. */
    public enum Clients {
        SERVED,
        UNKNOWN,
        AT_RISK
    }

    public DegradedReason(String reason, String message) {
        this(reason, message, Clients.AT_RISK);
    }

    public static DegradedReason healthUnknown(String cause) {
        return new DegradedReason(
                "HealthUnknown",
                "It is not known whether clients can write, so no member is stopped or removed: " + cause,
                Clients.UNKNOWN);
    }

    public static DegradedReason ofDeletionBeside(String statefulSet, boolean adopting) {
        return new DegradedReason(
                "DeletionBlocked",
                "Without this cluster, the StatefulSet %s could start its retired members again. The deletion goes on once %syou have removed that"
                        .formatted(statefulSet, adopting ? "the adoption is complete and " : ""));
    }
}
