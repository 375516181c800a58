package dev.quorate.model.api;

/** The values of the QuorumCluster's CRD that both its reader and the operator need. A test holds them equal to the CRD's. */
public final class QuorumClusterSchema {
    public static final int MOST_REPLICAS = 15;
    public static final int DEFAULT_REPLICAS = 3;
    public static final int DEFAULT_BACKUPS_KEPT = 24;
    public static final String DEFAULT_STORAGE = "8Gi";

    private QuorumClusterSchema() {}
}
