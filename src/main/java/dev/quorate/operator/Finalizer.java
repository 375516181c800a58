package dev.quorate.operator;

import dev.quorate.kube.QuorumCluster;
import io.fabric8.kubernetes.api.model.ObjectMetaBuilder;

/** Holds a deleted resource until its termination policy has been carried out. */
final class Finalizer {
    private Finalizer() {}

    static boolean isMissing(QuorumCluster cluster) {
        return !cluster.hasFinalizer(Marks.FINALIZER);
    }

    static void add(Api api, QuorumCluster cluster) {
        api.update(with(cluster, cluster.getMetadata().edit().addToFinalizers(Marks.FINALIZER)));
    }

    static void remove(Api api, QuorumCluster cluster) {
        api.update(with(cluster, cluster.getMetadata().edit().removeFromFinalizers(Marks.FINALIZER)));
    }

    /** A copy, since the original may be the cache's. */
    private static QuorumCluster with(QuorumCluster cluster, ObjectMetaBuilder metadata) {
        QuorumCluster copy = new QuorumCluster();
        copy.setMetadata(metadata.build());
        copy.setSpec(cluster.getSpec());
        copy.setStatus(cluster.getStatus());
        return copy;
    }
}
