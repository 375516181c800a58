package dev.quorate.reader.kubeblocks;

import dev.quorate.manifest.Manifest;
import dev.quorate.model.Reader.Kind;

/** KubeBlocks' kinds, and the names that its releases share. */
public final class Api {
    public static final String APPS = "apps.kubeblocks.io";
    public static final Kind CLUSTER = new Kind(APPS, "Cluster");
    static final Kind CLUSTER_DEFINITION = new Kind(APPS, "ClusterDefinition");
    static final Kind COMPONENT_DEFINITION = new Kind(APPS, "ComponentDefinition");
    static final Kind COMPONENT_VERSION = new Kind(APPS, "ComponentVersion");
    static final Kind SHARDING_DEFINITION = new Kind(APPS, "ShardingDefinition");
    public static final String RESTART = "kubeblocks.io/restart";
    static final String HOST_NETWORK = "kubeblocks.io/host-network";
    static final String COMPACT_MODE = "kubeblocks.io/compact-mode";

    private Api() {}

    /** Whether the object is of KubeBlocks 0.x, or of an alpha of 1.0. */
    static boolean isAlpha(Manifest manifest) {
        return manifest.apiVersion().contains("alpha");
    }
}
