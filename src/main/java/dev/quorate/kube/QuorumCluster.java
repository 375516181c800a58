package dev.quorate.kube;

import io.fabric8.kubernetes.api.model.Namespaced;
import io.fabric8.kubernetes.client.CustomResource;
import io.fabric8.kubernetes.model.annotation.Group;
import io.fabric8.kubernetes.model.annotation.Version;
import java.util.Map;

/** The spec stays a plain tree, so that no spec, however wrong, can stop the watch that all clusters share. */
@Group(QuorumCluster.GROUP)
@Version(QuorumCluster.VERSION)
public final class QuorumCluster extends CustomResource<Map<String, Object>, ClusterStatus> implements Namespaced {
    public static final String GROUP = "quorate.dev";
    public static final String VERSION = "v1alpha1";
    private static final long serialVersionUID = 1;
}
