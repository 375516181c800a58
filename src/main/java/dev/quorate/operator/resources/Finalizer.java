package dev.quorate.operator.resources;

import dev.quorate.cluster.spec.DesiredCluster;
import dev.quorate.kube.crd.QuorumCluster;
import dev.quorate.operator.api.KubernetesApi;
import dev.quorate.operator.api.Labels;
import io.fabric8.kubernetes.api.model.ObjectMetaBuilder;
import io.fabric8.kubernetes.client.KubernetesClientException;
import java.net.HttpURLConnection;

/** Holds a deleted resource until its termination policy has been carried out. */
public final class Finalizer {
    private Finalizer() {}

    /** Asked after the resource was read, since its CRD is marked before it is. */
    public static DesiredCluster.Deletion deletionOf(KubernetesApi api, QuorumCluster cluster) {
        if (!cluster.isMarkedForDeletion()) {
            return DesiredCluster.Deletion.NONE;
        }
        try {
            return api.isCrdGoing() ? DesiredCluster.Deletion.WITH_CRD : DesiredCluster.Deletion.ASKED;
        } catch (KubernetesClientException e) {
            if (e.getCode() != HttpURLConnection.HTTP_FORBIDDEN) {
                throw e;
            }
            return DesiredCluster.Deletion.UNEXPLAINED;
        }
    }

    public static void add(KubernetesApi api, QuorumCluster cluster) {
        api.update(with(cluster, cluster.getMetadata().edit().addToFinalizers(Labels.FINALIZER)));
    }

    public static void remove(KubernetesApi api, QuorumCluster cluster) {
        api.update(with(cluster, cluster.getMetadata().edit().removeFromFinalizers(Labels.FINALIZER)));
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
